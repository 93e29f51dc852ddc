package io.footfall.steps;

import io.footfall.batch.Batch;
import io.footfall.parquet.BatchReader;
import io.footfall.parquet.BatchWriter;
import io.footfall.parquet.Rows;
import io.footfall.store.Transaction;
import io.footfall.table.Rejects;
import java.io.IOException;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writes {@code rejects} again with only some of its rows. */
final class RejectFilter {
  private RejectFilter() {}

  static void keep(Transaction transaction, Function<Batch, IntStream> keptRows)
      throws IOException {
    try (BatchWriter writer = new BatchWriter(transaction::newFile)) {
      BatchReader.readAll(
          Rejects.TABLE,
          transaction.takeFiles(Rejects.TABLE, day -> true),
          Rejects.TABLE.fields(),
          rejects -> write(rejects, keptRows.apply(rejects), writer));
      writer.finish();
    }
  }

  static void write(Batch rejects, IntStream rows, BatchWriter writer) throws IOException {
    int[] chosen = rows.toArray();
    if (chosen.length > 0) {
      writer.write(rejects, null, new Rows(chosen, 0, chosen.length));
    }
  }
}
