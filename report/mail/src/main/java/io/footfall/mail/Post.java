package io.footfall.mail;

import io.footfall.FootfallException;
import io.footfall.figures.Figures;
import io.footfall.figures.Period;
import io.footfall.settings.Settings;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes letters and sends them, one for each recipient, so that none can hold up another. */
public final class Post {
  private final Smtp smtp;
  private final Settings settings;
  private final Instant now;
  private final Consumer<String> out;
  private final Set<String> failures = new LinkedHashSet<>();
  private @Nullable Throwable firstFailure;
  private boolean serverIsDown;

  /** {@code out} gets a sentence for each mail that was sent. */
  public Post(Smtp smtp, Settings settings, Instant now, Consumer<String> out) {
    this.smtp = smtp;
    this.settings = settings;
    this.now = now;
    this.out = out;
  }

  /**
   * Mails a report that a user asked for, and records nothing.
   *
   * @param warehouse null if the figures are from MySQL, which knows of no servers or rejects
   */
  public void sendNow(
      Figures figures,
      byte[] pdf,
      List<String> recipients,
      Connection statistics,
      @Nullable Warehouse warehouse)
      throws IOException, SQLException {
    List<String> warnings = warnings(figures, statistics, warehouse);
    if (warehouse != null) {
      warnings.addAll(
          Warnings.ofRejects(Warnings.countRejects(warehouse.withRejects()), Share.NONE));
    }
    Letter letter = new Letter(figures, warnings, settings.timezone(), pdf);
    Set<String> served = new LinkedHashSet<>();
    for (String recipient : recipients) {
      try {
        if (!serverIsDown && served.add(Mailbox.identity(recipient))) {
          send(letter, recipient, () -> {});
        }
      } catch (FootfallException e) {
        note(e);
      }
    }
    throwFailures();
  }

  /** The warnings that are the same for each recipient. */
  List<String> warnings(Figures figures, Connection statistics, @Nullable Warehouse warehouse)
      throws IOException, SQLException {
    String site = figures.selection().site();
    Period period = figures.totals().days();
    List<String> warnings =
        new ArrayList<>(
            Warnings.ofStatistics(
                statistics, site, period, LocalDate.ofInstant(now, settings.timezone())));
    if (warehouse != null && figures.totals().hits() > 0) {
      warnings.addAll(Arrivals.read(warehouse, site, period, settings, now).silences());
    }
    return warnings;
  }

  void send(Letter letter, String recipient, Runnable lastMoment) {
    smtp.send(letter, recipient, lastMoment);
    out.accept("Mailed %s to %s.".formatted(letter.name(), Mailbox.parse(recipient).getAddress()));
  }

  /** Keeps a failure for the end of the run. */
  void note(FootfallException failure) {
    failures.add(String.valueOf(failure.getMessage()));
    if (firstFailure == null) {
      firstFailure = failure;
    }
    serverIsDown |=
        failure instanceof Smtp.NotSent notSent && notSent.failure == Smtp.Failure.NO_SERVER;
  }

  boolean serverIsDown() {
    return serverIsDown;
  }

  void throwFailures() {
    if (!failures.isEmpty()) {
      throw new FootfallException(String.join("\n", failures), firstFailure);
    }
  }
}
