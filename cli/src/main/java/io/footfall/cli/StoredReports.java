package io.footfall.cli;

import io.footfall.store.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The PDFs in a data folder. They list clients, and can all be made again. */
final class StoredReports {
  private StoredReports() {}

  static void deleteAll(Path dataFolder) throws IOException {
    Files.deleteIfExists(dataFolder.resolve("report.pdf"));
    Disk.deleteTree(dataFolder.resolve(Reporting.FOLDER));
    Disk.deleteUnfinished(dataFolder);
  }
}
