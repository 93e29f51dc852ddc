package io.footfall.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatsOnMapReduceIT {
  @Test
  void everyTaskKnowsTheHeaderAndThePastedFormat(@TempDir Path folder) throws IOException {
    Files.createDirectory(folder.resolve("conf"));
    Files.writeString(
        folder.resolve("conf/core-site.xml"),
        """
        <configuration>
          <property><name>footfall.task.bytes</name><value>300k</value></property>
        </configuration>
        """);
    Files.writeString(
        folder.resolve("jobs.yaml"),
        """
        engine: mapreduce
        hadoop: {conf_dir: conf}
        formats: {nginx: '$status|$uri|$msec|$remote_addr|$request_time'}
        """);
    Files.writeString(
        folder.resolve("access.log"),
        "#Fields: date time c-ip cs-uri-stem cs(Referer) sc-status time-taken\n"
            + "2025-03-10 10:00:00 192.0.2.1 /a /wrong 200 1\n".repeat(20_000)
            + "#Fields: date time c-ip cs(Referer) cs-uri-stem sc-status time-taken\n"
            + "2025-03-10 10:00:00 192.0.2.1 /wrong /b 200 2\n".repeat(20_000)
            + "200|/c|1741600800.5|192.0.2.1|0.003\n".repeat(20_000));
    Shell shell = new Shell(folder);

    shell.footfall("import", "access.log", "--config", "jobs.yaml").succeeded();

    String query = "select path, duration_ms, count(*) from hits group by all order by 1";
    assertThat(shell.footfall("sql", query, "--format", "csv").succeeded().lines().skip(1))
        .containsExactly("/a,1,20000", "/b,2,20000", "/c,3,20000");
  }
}
