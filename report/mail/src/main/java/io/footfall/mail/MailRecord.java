package io.footfall.mail;

import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.figures.Period;
import io.footfall.settings.ReportSettings.Unit;
import io.footfall.store.DataFolder;
import io.footfall.store.Disk;
import io.footfall.store.WriterLock;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far each recipient has been served. It has a lock of its own, so that two runs never mail at
 * once, and a slow mail server holds up no import.
 */
final class MailRecord implements Closeable {
  private static final String FOLDER = "mail";
  private static final String FILE = "sent.json";

  /** One recipient of one series of reports. */
  record Key(String address, @Nullable String site, Unit period) {}

  /**
   * Where one recipient stands.
   *
   * @param since the epoch second at which the first report was found due
   * @param next the first day that no mail has covered
   * @param rejects the warehouse's count at the last mail
   * @param sending the period of a mail that was handed over with no answer recorded yet
   * @param unconfirmed the periods that stayed so, of which the next mail tells
   * @param refused whether the server refused the mail that is next
   */
  record Entry(
      Key key,
      long since,
      String next,
      Share rejects,
      @Nullable String sending,
      List<String> unconfirmed,
      boolean refused) {

    static Entry start(Key key, Period first, Instant now) {
      return new Entry(
          key, now.getEpochSecond(), first.first().toString(), Share.NONE, null, List.of(), false);
    }

    LocalDate nextDay() {
      return LocalDate.parse(next);
    }

    Entry handingOver(Period period) {
      return new Entry(
          key, since, dayAfter(period), rejects, period.toString(), unconfirmed, false);
    }

    Entry sent(Period period, Share rejectsNow) {
      return new Entry(key, since, dayAfter(period), rejectsNow, null, List.of(), false);
    }

    Entry afterRefusal() {
      return new Entry(key, since, next, rejects, null, unconfirmed, true);
    }

    /** Gives up waiting for the answer to the mail that was handed over. */
    Entry unanswered() {
      List<String> periods = new ArrayList<>(unconfirmed);
      if (sending != null) {
        periods.add(sending);
      }
      return new Entry(key, since, next, rejects, null, periods, false);
    }

    private static String dayAfter(Period period) {
      return period.last().plusDays(1).toString();
    }
  }

  private final Path folder;
  private final WriterLock lock;
  private final Map<Key, Entry> entries = new LinkedHashMap<>();

  private MailRecord(Path folder, WriterLock lock) {
    this.folder = folder;
    this.lock = lock;
  }

  static MailRecord open(Path dataFolder, Progress progress) throws IOException {
    new DataFolder(dataFolder).requireOwner();
    Path folder = dataFolder.resolve(FOLDER);
    MailRecord record =
        new MailRecord(
            folder,
            WriterLock.acquire(
                folder, () -> progress.notice("Waiting for another run to finish its mail.")));
    try {
      if (!Files.notExists(folder.resolve(FILE))) {
        for (Entry entry : Disk.readJson(folder.resolve(FILE), Entry[].class)) {
          record.entries.put(entry.key(), entry);
        }
      }
      return record;
    } catch (IOException | RuntimeException e) {
      record.close();
      throw e;
    }
  }

  @Nullable Entry get(Key key) {
    return entries.get(key);
  }

  /** The entry is on disk when this returns. */
  void put(Entry entry) {
    try {
      lock.confirm();
      entries.put(entry.key(), entry);
      Disk.replace(folder.resolve(FILE), Disk.toJson(entries.values().toArray()), folder);
    } catch (IOException e) {
      throw FootfallException.cannot("record the mail in " + folder, e);
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
