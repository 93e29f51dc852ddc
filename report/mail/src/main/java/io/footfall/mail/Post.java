package io.footfall.mail;

import io.footfall.FootfallException;
import io.footfall.figures.Figures;
import io.footfall.figures.Period;
import io.footfall.settings.Settings;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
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

  /** Mails a report that a user asked for, and records nothing. */
  public void sendNow(Figures figures, byte[] pdf, List<String> recipients) throws SQLException {
    List<String> warnings = warnings(figures);
    if (figures.tables().has(Rejects.TABLE)) {
      warnings.addAll(
          Warnings.ofRejects(figures, Warnings.countRejects(figures.tables()), Share.NONE));
    }
    Letter letter = new Letter(figures, warnings, pdf);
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
  List<String> warnings(Figures figures) throws SQLException {
    String site = figures.selection().site();
    Period period = figures.days();
    List<String> warnings =
        new ArrayList<>(
            Warnings.ofStatistics(
                figures.tables(), site, period, LocalDate.ofInstant(now, settings.timezone())));
    if (figures.tables().has(Hits.TABLE) && figures.hasHits()) {
      warnings.addAll(Arrivals.read(figures.tables(), site, period, settings, now).silences());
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
