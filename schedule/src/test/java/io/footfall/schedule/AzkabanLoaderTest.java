package io.footfall.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import azkaban.flow.Node;
import azkaban.project.FlowLoaderFactory;
import azkaban.project.FlowLoaderUtils;
import azkaban.project.Project;
import azkaban.project.validator.ValidationReport;
import azkaban.utils.Props;
import azkaban.utils.PropsUtils;
import io.footfall.settings.SettingsText;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Reads the zips with the code that Azkaban 3.58 runs on an upload and before a job. */
class AzkabanLoaderTest {
  private static final String SETTINGS =
      """
      inputs: [{path: "logs/${x} 'é' $(1+1)", site: example.com}]
      schedule: {retries: 7, retry_wait: 90s, failure_to: [ops@example.com, o'neil@example.com]}
      """;

  @TempDir Path folder;

  private final Project project = new Project(1, "footfall");

  @ParameterizedTest
  @EnumSource
  void findsBothFlowsWithAJobForEachStep(FlowVersion version) throws IOException {
    ValidationReport report = load(unpack(version));

    assertThat(report.getErrorMsgs()).isEmpty();
    assertThat(project.getFlows()).hasSize(2);
    assertThat(commands("hourly")).containsExactly("clean", "clickstream", "statistics", "export");
    assertThat(commands("daily"))
        .containsExactlyInAnyOrder("catch-up", "check", "merge", "report", "mail", "copy");
    assertThat(project.getFlows())
        .allSatisfy(
            flow -> {
              assertThat(flow.getAzkabanFlowVersion() == 2).isEqualTo(version == FlowVersion.TWO);
              assertThat(flow.getStartNodes()).hasSize(1);
              assertThat(flow.getFailureEmails())
                  .containsExactlyInAnyOrder("ops@example.com", "o'neil@example.com");
            });
  }

  @ParameterizedTest
  @EnumSource
  void aJobWaitsOnlyForThoseThatItNeeds(FlowVersion version) throws IOException {
    load(unpack(version));

    assertThat(project.getFlow("daily").getEdges())
        .filteredOn(edge -> !edge.getTargetId().equals("daily"))
        .map(edge -> edge.getSourceId() + ">" + edge.getTargetId())
        .containsExactlyInAnyOrder(
            "catch-up>check", "check>merge", "check>report", "report>mail", "check>copy");
  }

  @ParameterizedTest
  @EnumSource
  void givesAJobItsRetriesAndTheFlowParametersUnsplit(FlowVersion version) throws IOException {
    File unpacked = unpack(version);
    File daily = new File(unpacked, "daily.flow");
    boolean isYaml = version == FlowVersion.TWO;
    Props shared =
        isYaml
            ? FlowLoaderUtils.getPropsFromYamlFile("daily", daily)
            : new Props(null, new File(unpacked, "footfall.properties"));
    Props job =
        isYaml
            ? FlowLoaderUtils.getPropsFromYamlFile("daily:mail", daily)
            : new Props(null, new File(unpacked, "mail.job"));
    Props parameters = new Props(shared);
    parameters.put("footfall.data", "/it's a folder");
    job.setParent(parameters);

    Props resolved = PropsUtils.resolveProps(job);

    assertThat(resolved.get("command")).isEqualTo("bash job.sh mail");
    assertThat(resolved.getInt("retries")).isEqualTo(7);
    assertThat(resolved.getLong("retry.backoff")).isEqualTo(90_000);
    assertThat(resolved.getMapByPrefix("env."))
        .containsEntry("flow_data", "/it's a folder")
        .containsEntry("flow_config", "");
  }

  private ValidationReport load(File unpacked) {
    var loader = new FlowLoaderFactory(new Props()).createFlowLoader(unpacked);
    ValidationReport report = loader.loadProjectFlow(project, unpacked);
    project.setFlows(loader.getFlowMap());
    return report;
  }

  private List<String> commands(String flow) {
    return project.getFlow(flow).getNodes().stream()
        .filter(node -> node.getType().equals("command"))
        .sorted(Comparator.comparing(Node::getLevel))
        .map(Node::getId)
        .toList();
  }

  private File unpack(FlowVersion version) throws IOException {
    Cargo cargo =
        new Cargo(new SettingsText("/etc/footfall.yaml", SETTINGS), "/data", Map.of(), "1");
    Path target = folder.resolve("unpacked");
    try (FileSystem zip =
            FileSystems.newFileSystem(new FlowZip(cargo, false).write(folder, version));
        Stream<Path> entries = Files.walk(zip.getPath("/"))) {
      for (Path entry : entries.toList()) {
        Files.copy(entry, Path.of(target.toString(), entry.toString()));
      }
    }
    return target.toFile();
  }
}
