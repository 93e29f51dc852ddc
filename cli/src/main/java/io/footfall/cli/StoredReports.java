package io.footfall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.footfall.Part;
import io.footfall.Recipe;
import io.footfall.settings.ReportSettings;
import io.footfall.store.Disk;
import io.footfall.store.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The PDFs in a data folder. They list clients, and can all be made again. */
record StoredReports(Snapshot state, ReportSettings settings) {
  static final String PDF = "report.pdf";
  private static final String RECIPE = "report.recipe";

  static void deleteAll(Path dataFolder) throws IOException {
    Files.deleteIfExists(dataFolder.resolve(PDF));
    Disk.deleteTree(dataFolder.resolve(Reporting.FOLDER));
    Disk.deleteUnfinished(dataFolder);
  }

  /** The report of all days. */
  Path file() {
    return state.root().resolve(PDF);
  }

  /** A logo or a template can change, as can the files that it names, with no commit to show it. */
  boolean isCurrent() throws IOException {
    Path recipe = state.root().resolve(RECIPE);
    return settings.logo() == null
        && settings.template() == null
        // After a report by root, it is root's.
        && Files.isReadable(file())
        && Files.exists(recipe)
        && Arrays.equals(Files.readAllBytes(recipe), recipe(Files.readAllBytes(file())));
  }

  void replace(byte[] pdf) throws IOException {
    Disk.replace(file(), pdf, state.root());
    Disk.replace(state.root().resolve(RECIPE), recipe(pdf), state.root());
  }

  /** The file itself is part of it, since {@code footfall report} writes other days there. */
  private byte[] recipe(byte[] pdf) {
    long built = Part.home().resolve("cli/target/lib").toFile().lastModified();
    return Recipe.of(state.id(), state.number(), built, Hashing.crc32c().hashBytes(pdf))
        .getBytes(UTF_8);
  }
}
