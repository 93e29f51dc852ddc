package io.footfall.mail;

import static java.util.Objects.requireNonNull;

import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.figures.Figures;
import io.footfall.figures.Period;
import io.footfall.figures.Scope;
import io.footfall.figures.Selection;
import io.footfall.figures.Tables;
import io.footfall.mail.MailRecord.Entry;
import io.footfall.settings.ReportSettings.Subscription;
import io.footfall.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Mails each finished period once to each subscriber. While it is open, no other run does. */
public final class Subscriptions implements Closeable {
  /** Makes the PDF. */
  @FunctionalInterface
  public interface Printer {
    byte[] print(Figures figures) throws SQLException;
  }

  private record Recipient(String typed, MailRecord.Key key) {}

  private record Report(@Nullable String site, Period period) {}

  /** The reports in the order of their days, each with those who are still to get it. */
  private record Plan(Map<Report, List<Recipient>> reports, List<Entry> newcomers) {}

  private final MailRecord record;
  private final Settings settings;
  private final Progress progress;
  private final Instant now;

  /** Waits for any other run's mail. */
  public Subscriptions(Path dataFolder, Settings settings, Progress progress) throws IOException {
    this.record = MailRecord.open(dataFolder, progress);
    this.settings = settings;
    this.progress = progress;
    this.now = Instant.now();
  }

  public Instant now() {
    return now;
  }

  /**
   * The figures of each report that someone is still to get. Those who were refused do not count,
   * as the reports for a dead address pile up without end.
   */
  public List<Figures> due(Tables warehouse) throws IOException, SQLException {
    List<Figures> due = new ArrayList<>();
    // A bad subscription fails the mail, which must still be sent to the others.
    Map<Report, List<Recipient>> reports = plan(warehouse, failure -> {}).reports();
    reports.values().removeIf(recipients -> recipients.stream().allMatch(this::wasRefused));
    for (Report report : reports.keySet()) {
      due.add(new Figures(warehouse, new Selection(report.site(), report.period())));
    }
    return due;
  }

  private boolean wasRefused(Recipient recipient) {
    Entry entry = record.get(recipient.key());
    return entry != null && entry.refused();
  }

  /** Sends all that can be sent before it fails for the rest. Returns whether any was due. */
  public boolean mail(Tables warehouse, Printer printer, Post post)
      throws IOException, SQLException {
    Plan plan = plan(warehouse, post::note);
    // Recorded first, so that a first mail that fails stays due when a later period finishes.
    plan.newcomers().forEach(record::put);
    Set<Recipient> failed = new HashSet<>();
    for (Map.Entry<Report, List<Recipient>> due : plan.reports().entrySet()) {
      if (post.serverIsDown() || failed.containsAll(due.getValue())) {
        continue;
      }
      Period period = due.getKey().period();
      Figures figures = new Figures(warehouse, new Selection(due.getKey().site(), period));
      byte[] pdf = printer.print(figures);
      List<String> common = post.warnings(figures);
      Share rejects = Warnings.countRejects(warehouse);
      for (Recipient recipient : due.getValue()) {
        if (!post.serverIsDown() && !failed.contains(recipient)) {
          Entry entry = requireNonNull(record.get(recipient.key()));
          Letter letter = new Letter(figures, warnings(figures, common, entry, rejects), pdf);
          try {
            post.send(letter, recipient.typed(), () -> record.put(entry.handingOver(period)));
            record.put(entry.sent(period, rejects));
          } catch (Smtp.NotSent e) {
            record.put(
                switch (e.failure) {
                  case NO_SERVER -> entry;
                  case REFUSED -> entry.afterRefusal();
                  case UNANSWERED -> entry.handingOver(period).unanswered();
                });
            failed.add(recipient);
            post.note(e);
          }
        }
      }
    }
    post.throwFailures();
    return !plan.reports().isEmpty();
  }

  private static List<String> warnings(
      Figures figures, List<String> common, Entry entry, Share rejects) throws SQLException {
    List<String> warnings = new ArrayList<>(common);
    warnings.addAll(Warnings.ofRejects(figures, rejects, entry.rejects()));
    for (String period : entry.unconfirmed()) {
      warnings.add(
          "The report for %s may not have reached you: its sending was cut short."
              .formatted(period));
    }
    return warnings;
  }

  private Plan plan(Tables warehouse, Consumer<FootfallException> failures)
      throws IOException, SQLException {
    Plan plan = new Plan(new LinkedHashMap<>(), new ArrayList<>());
    List<String> sites = new Scope(warehouse, null, null).sites();
    Set<MailRecord.Key> seen = new HashSet<>();
    List<Map.Entry<Report, Recipient>> due = new ArrayList<>();
    for (Subscription subscription : settings.report().subscriptions()) {
      String site = subscription.site();
      DuePeriods periods = new DuePeriods(warehouse, settings, now, site, subscription.period());
      for (String typed : subscription.to()) {
        try {
          MailRecord.Key key =
              new MailRecord.Key(Mailbox.identity(typed), site, subscription.period());
          if (record.get(key) == null && !sites.isEmpty()) {
            Selection.requireSite(site, sites);
          }
          Entry entry = seen.add(key) ? entry(key, periods, plan) : null;
          for (Period period : entry == null ? List.<Period>of() : periods.after(entry)) {
            due.add(Map.entry(new Report(site, period), new Recipient(typed, key)));
          }
        } catch (FootfallException e) {
          failures.accept(e);
        }
      }
    }
    // Recipients share reports but stand at different days, and each must be served in order.
    due.sort(Comparator.comparing(one -> one.getKey().period().first()));
    for (Map.Entry<Report, Recipient> one : due) {
      plan.reports().computeIfAbsent(one.getKey(), report -> new ArrayList<>()).add(one.getValue());
    }
    return plan;
  }

  /** Null while a new subscription has no finished period. */
  private @Nullable Entry entry(MailRecord.Key key, DuePeriods periods, Plan plan)
      throws IOException, SQLException {
    Entry entry = record.get(key);
    if (entry == null) {
      Period first = periods.first();
      if (first != null) {
        entry = Entry.start(key, first, now);
        plan.newcomers().add(entry);
      }
    } else if (entry.sending() != null) {
      progress.notice(
          "The report for %s may not have reached %s, as a run was stopped while sending it. It is not sent again; if it did not arrive, send it with footfall report --mail."
              .formatted(entry.sending(), key.address()));
      entry = entry.unanswered();
      record.put(entry);
    }
    return entry;
  }

  @Override
  public void close() throws IOException {
    record.close();
  }
}
