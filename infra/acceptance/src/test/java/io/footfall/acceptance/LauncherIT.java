package io.footfall.acceptance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
  private static final String EXAMPLE = Shell.HOME.resolve("examples/access.log").toString();

  @TempDir Path folder;

  @Test
  void turnsTheExampleIntoAReportWithoutLoadingAClusterEngineOrSpring() throws IOException {
    Path classes = folder.resolve("classes.txt");
    Shell shell = new Shell(folder).with("FOOTFALL_JAVA_OPTS", "-Xlog:class+load:file=" + classes);

    assertThat(shell.footfall("run", EXAMPLE).succeeded()).containsPattern("hits +7,3\\d\\d");
    assertThat(folder.resolve("footfall-data/report.pdf")).content(ISO_8859_1).startsWith("%PDF");
    assertThat(Files.readAllLines(classes))
        .anyMatch(line -> line.contains(" org.duckdb."))
        .noneMatch(
            line ->
                line.matches(
                    ".* (org.apache.(hadoop|hive|sqoop|flume|catalina)|com.mysql|org.springframework)\\..*"));
  }

  @Test
  void readsArgumentsAsUtf8UnderALocaleThatIsNotInstalled() throws IOException {
    Shell shell =
        new Shell(folder).with("LC_ALL", "").with("LC_TIME", "xx_XX.UTF-8").with("LANG", "C.UTF-8");
    String importsAccents = "\"$0\" import \"$(printf 'caf\\303\\251.log')\" 2>&1 || true";

    assertThat(shell.run(List.of("sh", "-c", importsAccents, Shell.FOOTFALL)).succeeded())
        .contains("café.log: there is no such file");
  }

  @Test
  void givesOneAnswerFromAPipeInAnotherZoneAndLocale() throws IOException {
    Shell shell = new Shell(folder).with("FOOTFALL_KEY", "the same key for both");
    Shell abroad =
        shell
            .with("TZ", "Pacific/Auckland")
            .with("LC_ALL", "C")
            .with("FOOTFALL_JAVA_OPTS", "-Duser.language=tr");
    shell.footfall("import", EXAMPLE, "--data", "file").succeeded();
    abroad
        .run(
            List.of(
                "sh",
                "-c",
                "gzip -c \"$1\" | \"$0\" import - --data piped",
                Shell.FOOTFALL,
                EXAMPLE))
        .succeeded();

    String query = "select * from visits order by all";
    assertThat(abroad.footfall("sql", query, "--data", "piped").succeeded())
        .hasSizeGreaterThan(10_000)
        .isEqualTo(shell.footfall("sql", query, "--data", "file").succeeded());
  }
}
