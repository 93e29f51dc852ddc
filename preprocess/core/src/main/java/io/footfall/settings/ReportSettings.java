package io.footfall.settings;

import io.footfall.net.Hosts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The report, who gets it by mail, and through which server.
 *
 * @param longestWait how long after its end a period waits for a server's lines
 * @param title null for one that names the sites
 * @param logo like the template, read only as a report is made, so that a bad one stops no import
 */
public record ReportSettings(
    List<Subscription> subscriptions,
    Duration longestWait,
    @Nullable MailSettings mail,
    @Nullable String title,
    @Nullable Path logo,
    @Nullable Path template) {

  /** The lengths of period that follow the calendar. A week starts on Monday. */
  public enum Unit {
    DAY,
    WEEK,
    MONTH
  }

  /**
   * Who gets the report of each period.
   *
   * @param to checked only as mail is sent, so that a bad address stops nothing else
   * @param site null for all sites together
   */
  public record Subscription(List<String> to, @Nullable String site, Unit period) {}

  static ReportSettings parse(Setting report, Setting mail) {
    Setting subscriptions =
        report.withKeys("subscriptions", "wait", "title", "logo", "template").get("subscriptions");
    if (!subscriptions.items().isEmpty() && !mail.isSet()) {
      throw subscriptions.error("needs a mail server; set mail.host and mail.from.");
    }
    return new ReportSettings(
        subscriptions.items().stream().map(ReportSettings::subscription).toList(),
        report.get("wait").valueOr("6h", "a time such as 30m or 6h", SettingsParser::duration),
        mail.isSet() ? MailSettings.parse(mail) : null,
        report.get("title").valueOrNull("a line of text", text -> text),
        report.get("logo").pathOrNull(),
        report.get("template").pathOrNull());
  }

  private static Subscription subscription(Setting item) {
    List<String> to =
        item.withKeys("to", "site", "period")
            .get("to")
            .listOr(List.of(), "addresses", text -> text);
    if (to.isEmpty()) {
      throw item.error("must give an address under \"to\" for each subscription.");
    }
    // Taken as not set, it would give one site's readers the figures of all.
    if (item.byName().containsKey("site") && !item.get("site").isSet()) {
      throw item.error("has a site with no name; name one, or remove the key to get all sites.");
    }
    return new Subscription(
        to,
        item.get("site").valueOrNull(SettingsParser.SITE, Hosts::siteName),
        item.get("period").choiceOr(Unit.DAY));
  }
}
