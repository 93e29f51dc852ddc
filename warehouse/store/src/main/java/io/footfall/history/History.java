package io.footfall.history;

import static java.util.Objects.requireNonNull;

import io.footfall.store.Disk;
import io.footfall.store.Snapshot;
import io.footfall.store.Transaction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * The imports of a data folder and the clients that were erased from it, as notes of its commits.
 *
 * <p>Imports are kept in pages, so a run reads and writes only the last few however many there are.
 */
public final class History {
  private static final int PAGE_SIZE = 256;
  private static final String HEAD = "history";

  private record Head(int imports, List<LineRange> undone, List<ErasedClient> erased) {}

  private record Page(List<Import> imports) {}

  private final Snapshot state;
  private final Head committed;
  private final List<LineRange> undone;
  private final Set<ErasedClient> erased;
  private final Map<Integer, List<Import>> pages = new HashMap<>();
  private final Set<Integer> changedPages = new TreeSet<>();
  private int count;

  public History(Snapshot state) throws IOException {
    Path file = state.note(HEAD);
    this.state = state;
    this.committed =
        file == null ? new Head(0, List.of(), List.of()) : Disk.readJson(file, Head.class);
    this.undone = new ArrayList<>(committed.undone());
    this.erased = new LinkedHashSet<>(committed.erased());
    this.count = committed.imports();
  }

  /** The number of the last import. */
  public int count() {
    return count;
  }

  public Import get(int number) throws IOException {
    return pageOf(number).get((number - 1) % PAGE_SIZE);
  }

  /** Takes the import whose number follows {@link #count}. */
  public void add(Import next) throws IOException {
    pageOf(next.number()).add(next);
    changedPages.add(pageNumber(next.number()));
    count++;
  }

  /** Marks some imports as undone, and returns the lines of those that were not yet. */
  public List<LineRange> undo(NavigableSet<Integer> numbers) throws IOException {
    List<LineRange> ranges = new ArrayList<>();
    // An unended last line that has grown since belongs to the import that read it again.
    Map<Integer, Long> firstOfLater = new HashMap<>();
    for (int number = count; number >= numbers.first(); number--) {
      LineRange range = get(number).range();
      if (numbers.contains(number) && !get(number).undone()) {
        long later = firstOfLater.getOrDefault(range.sourceId(), Long.MAX_VALUE);
        ranges.add(
            new LineRange(range.sourceId(), range.first(), Math.min(range.last(), later - 1)));
        pageOf(number).set((number - 1) % PAGE_SIZE, get(number).asUndone());
        changedPages.add(pageNumber(number));
      }
      firstOfLater.put(range.sourceId(), range.first());
    }
    undone.addAll(ranges);
    return ranges;
  }

  public UndoneLines undone() {
    return new UndoneLines(undone);
  }

  public List<ErasedClient> erased() {
    return List.copyOf(erased);
  }

  public void erase(ErasedClient client) {
    erased.add(client);
  }

  /** Lets a client's new lines count again. Says whether it was erased. */
  public boolean readmit(ErasedClient client) {
    return erased.remove(client);
  }

  /** Hands the changes, if there are any, to the transaction. */
  public void save(Transaction transaction) throws IOException {
    for (int page : changedPages) {
      transaction.replaceNote(
          pageName(page), Disk.toJson(new Page(requireNonNull(pages.get(page)))));
    }
    Head head = new Head(count, undone, erased());
    if (!head.equals(committed)) {
      transaction.replaceNote(HEAD, Disk.toJson(head));
    }
  }

  private List<Import> pageOf(int number) throws IOException {
    List<Import> page = pages.get(pageNumber(number));
    if (page == null) {
      Path file = state.note(pageName(pageNumber(number)));
      page = new ArrayList<>(file == null ? List.of() : Disk.readJson(file, Page.class).imports());
      pages.put(pageNumber(number), page);
    }
    return page;
  }

  private static int pageNumber(int number) {
    return (number - 1) / PAGE_SIZE;
  }

  private static String pageName(int page) {
    return "imports-" + page;
  }
}
