package io.footfall.settings;

/** The report, who gets it by mail, and through which server. */
public record ReportSettings() {
  static ReportSettings parse(Setting report, Setting mail) {
    report.withKeys();
    mail.withKeys();
    return new ReportSettings();
  }
}
