package io.footfall.history;

import java.util.List;

/** What must go from {@code hits} and {@code rejects}: undone lines, and erased clients. */
public record Removal(List<LineRange> lines, List<ErasedClient> clients) {
  public boolean isEmpty() {
    return lines.isEmpty() && clients.isEmpty();
  }
}
