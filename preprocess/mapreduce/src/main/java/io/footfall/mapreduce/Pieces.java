package io.footfall.mapreduce;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Deals files of hits out to map tasks: small ones together, and large ones by row groups. */
final class Pieces {
  /** Parquet holds about this many times more hits than log text of the same size. */
  static final int DENSITY = 8;

  private final List<List<Plan.Piece>> tasks = new ArrayList<>();
  private final long taskBytes;
  private long room;

  Pieces(long textBytesPerTask) {
    this.taskBytes = Math.max(1, textBytesPerTask / DENSITY);
  }

  /** Returns the size of the file. */
  long add(Path file, int day, boolean isNew) throws IOException {
    long size = Files.size(file);
    int count = (int) Math.max(1, size / taskBytes);
    for (int index = 0; index < count; index++) {
      if (room <= 0) {
        tasks.add(new ArrayList<>());
        room = taskBytes;
      }
      tasks.get(tasks.size() - 1).add(new Plan.Piece(file.toString(), index, count, day, isNew));
      room -= size / count;
    }
    return size;
  }

  List<List<Plan.Piece>> tasks() {
    return tasks;
  }
}
