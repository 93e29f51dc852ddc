package io.footfall.schedule;

import static io.footfall.schedule.Azkaban.items;
import static io.footfall.schedule.Azkaban.objects;
import static io.footfall.schedule.Azkaban.text;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.footfall.FootfallException;
import io.footfall.settings.Settings;
import io.footfall.store.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Brings an Azkaban project in line with the settings, and changes only what differs. */
public final class Deployment {
  private static final int DIGEST_DIGITS = 16;
  private static final List<String> OUR_FLOWS =
      Arrays.stream(Flow.values()).map(Flow::label).toList();

  private final Azkaban azkaban;
  private final Settings settings;
  private final Consumer<String> out;

  public Deployment(Azkaban azkaban, Settings settings, Consumer<String> out) {
    this.azkaban = azkaban;
    this.settings = settings;
    this.out = out;
  }

  /** With no version given, it takes Flow 2.0 if the server reads that. */
  public void run(FlowZip zip, @Nullable FlowVersion chosen) {
    if (azkaban.findProject() == null) {
      azkaban.post(
          "create the project " + azkaban.project(),
          "manager",
          Map.of("action", "create", "name", azkaban.project(), "description", "Footfall"));
      out.accept("Created the project " + azkaban.project() + ".");
    }
    if (!OUR_FLOWS.containsAll(flows())) {
      throw azkaban.failure(
          "deploy",
          "an upload would drop the other flows of the project; set another schedule.project",
          null);
    }
    FlowVersion usual = lastUpload().contains("-flow1") ? FlowVersion.ONE : FlowVersion.TWO;
    boolean done =
        chosen == null
            ? upload(zip, usual) || (usual == FlowVersion.TWO && upload(zip, FlowVersion.ONE))
            : upload(zip, chosen);
    if (!done) {
      throw azkaban.failure(
          "upload the flows",
          "it took the zip but finds no flow in it; an old server needs --flow-version 1",
          null);
    }
    String id = text(azkaban.existingProject("schedule the flows"), "projectId");
    Schedules schedules = new Schedules(azkaban, id, settings.schedule());
    for (Flow flow : Flow.values()) {
      out.accept(schedules.ensure(Timing.of(flow, settings.schedule(), settings.timezone())));
    }
  }

  /** Says whether the project now has the flows. A zip's name holds its digest. */
  private boolean upload(FlowZip zip, FlowVersion version) {
    try {
      Path scratch = Files.createTempDirectory("footfall-flows-");
      try {
        Path file = zip.write(scratch, version);
        String digest = MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString();
        String name =
            MoreFiles.getNameWithoutExtension(file) + "-" + digest.substring(0, DIGEST_DIGITS);
        boolean isNew = !lastUpload().contains(name);
        if (isNew) {
          azkaban.upload(file, name + ".zip");
        }
        if (!flows().containsAll(OUR_FLOWS) || !lastUpload().contains(name)) {
          return false;
        }
        out.accept(
            isNew
                ? "Uploaded the flows, as Flow " + version.number() + ".0."
                : "The flows are up to date.");
        return true;
      } finally {
        Disk.deleteTree(scratch);
      }
    } catch (IOException e) {
      throw FootfallException.cannot("prepare the zip", e);
    }
  }

  private List<String> flows() {
    return objects(azkaban.existingProject("read the flows"), "flows").stream()
        .map(flow -> text(flow, "flowId"))
        .toList();
  }

  /** What the project's log, whose rows are user, time, type and message, says of it. */
  private String lastUpload() {
    JsonObject log =
        azkaban.get(
            "read the project's log",
            "manager",
            Map.of("ajax", "fetchProjectLogs", "project", azkaban.project()));
    return items(log, "logData").stream()
        .map(JsonElement::getAsJsonArray)
        .filter(event -> event.get(2).getAsString().equals("UPLOADED"))
        .findFirst()
        .map(event -> event.get(3).getAsString())
        .orElse("");
  }
}
