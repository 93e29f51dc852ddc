package io.footfall.settings;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a cluster.
 *
 * @param confDir the folder of {@code core-site.xml}, in place of {@code HADOOP_CONF_DIR}
 * @param javaHome where the nodes have Java 17 or newer, if Hadoop itself runs on an older one
 */
public record HadoopSettings(
    @Nullable Path confDir,
    @Nullable String queue,
    @Nullable String principal,
    @Nullable Path keytab,
    @Nullable String javaHome) {

  static HadoopSettings parse(Setting section) {
    section.withKeys("conf_dir", "queue", "principal", "keytab", "java_home");
    if (section.get("principal").isSet() != section.get("keytab").isSet()) {
      throw section.error("must have both principal and keytab, or neither.");
    }
    return new HadoopSettings(
        section.get("conf_dir").pathOrNull(),
        section
            .get("queue")
            .valueOrNull("a name such as root.analytics", Setting.matching("[\\w.-]+")),
        section.get("principal").valueOrNull("a name such as footfall@EXAMPLE.COM", name -> name),
        section.get("keytab").pathOrNull(),
        section.get("java_home").valueOrNull("an absolute path", Setting.matching("/[^\\s,]*")));
  }

  /** The folder of Hadoop's own settings, if one is given. */
  public @Nullable Path confDir(Map<String, String> environment) {
    String variable = environment.getOrDefault("HADOOP_CONF_DIR", "");
    return confDir != null || variable.isEmpty() ? confDir : Path.of(variable);
  }
}
