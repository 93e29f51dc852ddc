package io.footfall.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the two comparisons leave behind, on a stack whose servers are only files. */
class ComparisonScriptsIT {
  private static final String FAKE_STACK =
      """
      #!/bin/bash
      cd "$(dirname "$0")/../running" || exit
      verb=$1 && shift
      (($#)) || [[ $verb != status ]] || set -- hdfs yarn hive mariadb azkaban mail kafka opensearch
      case $verb in
        up) touch namespace "$@" ../started && [[ ! -e ../broken ]] ;;
        down) if (($#)); then rm -f "$@"; else rm -f ./*; fi ;;
        run) [[ -e namespace && $1 == true ]] ;;
        status)
          code=0
          for name; do
            if [[ -e $name ]]; then echo "$name up"; else echo "$name down" && code=1; fi
          done
          exit $code ;;
      esac
      """;

  @TempDir Path folder;
  private Path running;

  @BeforeEach
  void copyScripts() throws IOException {
    running = Files.createDirectory(folder.resolve("running"));
    Path infra = Files.createDirectory(folder.resolve("infra"));
    for (String name : List.of("compare-engines", "compare-live", "comparing.sh", "stack")) {
      Files.copy(
          Shell.HOME.resolve("infra").resolve(name),
          infra.resolve(name),
          StandardCopyOption.COPY_ATTRIBUTES);
    }
    Files.writeString(infra.resolve("stack"), FAKE_STACK);
  }

  @ParameterizedTest
  @CsvSource({
    "compare-engines, ''",
    "compare-engines, namespace",
    "compare-engines, namespace mariadb kafka",
    "compare-engines, namespace hdfs",
    "compare-engines, namespace hdfs yarn hive mariadb",
    "compare-live, ''",
    "compare-live, namespace opensearch",
    "compare-live, namespace kafka hdfs"
  })
  void stopsJustWhatItStarted(String script, String servers) throws IOException {
    List<String> before = servers.isEmpty() ? List.of() : List.of(servers.split(" "));
    for (String name : before) {
      Files.createFile(running.resolve(name));
    }

    run(script, "access.log");

    assertThat(folder.resolve("started")).exists();
    assertThat(running.toFile().list()).containsExactlyInAnyOrderElementsOf(before);
  }

  @Test
  void aStackThatCannotStartCostsNoFolderOfTheUsers() throws IOException {
    Path own = Files.createDirectories(folder.resolve("rows/own"));
    Files.createFile(folder.resolve("broken"));

    for (String script : List.of("compare-engines", "compare-live")) {
      assertThat(run(script, "--again").status()).isEqualTo(1);
      assertThat(own).exists();
      assertThat(running).isEmptyDirectory();
    }
  }

  private Shell.Result run(String script, String argument) throws IOException {
    return new Shell(folder)
        .with("FOOTFALL_STACK", folder.toString())
        .run(List.of(folder.resolve("infra").resolve(script).toString(), argument));
  }
}
