package io.footfall.hdfs;

import com.google.common.base.Throwables;
import io.footfall.FootfallException;
import io.footfall.UsageException;
import io.footfall.settings.HadoopSettings;
import io.footfall.store.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.UserGroupInformation;

/** Hadoop's own settings, from the folder that Footfall's name, and the login that they ask for. */
public final class HadoopConfiguration implements Locations.Remote {
  /** What we prefer to Hadoop's defaults. A site's own value always wins. */
  private static final Map<String, String> PREFERRED =
      Map.of(
          // Logs hold personal data.
          "fs.permissions.umask-mode", "027",
          // A server that is down is reported after seconds, not a quarter of an hour.
          "ipc.client.connect.max.retries", "2",
          "ipc.client.connect.max.retries.on.timeouts", "2",
          "yarn.resourcemanager.connect.max-wait.ms", "30000",
          "yarn.resourcemanager.connect.retry-interval.ms", "3000");

  @Override
  public Path path(String uri, HadoopSettings settings, Map<String, String> environment) {
    return HadoopFiles.path(uri, load(new Configuration(), settings, environment));
  }

  public static JobConf load(
      Configuration base, HadoopSettings settings, Map<String, String> environment) {
    JobConf conf = new JobConf(base);
    Path folder = settings.confDir(environment);
    if (folder != null) {
      addSiteFiles(conf, folder);
    }
    PREFERRED.forEach((name, value) -> prefer(conf, name, value));
    UserGroupInformation.setConfiguration(conf);
    logIn(settings);
    return conf;
  }

  /** Sets a property unless the site or the user has. */
  public static void prefer(Configuration conf, String name, String value) {
    String[] sources = conf.getPropertySources(name);
    if (sources == null
        || Arrays.stream(sources).allMatch(source -> source.endsWith("-default.xml"))) {
      conf.set(name, value);
    }
  }

  private static void addSiteFiles(Configuration conf, Path folder) {
    if (!Files.isRegularFile(folder.resolve("core-site.xml"))) {
      throw new UsageException(
          "Cannot use %s as Hadoop's settings: it has no core-site.xml; check hadoop.conf_dir and HADOOP_CONF_DIR."
              .formatted(folder));
    }
    for (String part : List.of("core", "hdfs", "yarn", "mapred")) {
      Path file = folder.resolve(part + "-site.xml");
      if (Files.exists(file)) {
        conf.addResource(new org.apache.hadoop.fs.Path(file.toUri()));
      }
    }
    try {
      conf.size();
    } catch (RuntimeException e) {
      throw new UsageException(
          "Cannot use %s as Hadoop's settings: a file there is not valid XML; mend it."
              .formatted(folder),
          e);
    }
  }

  private static void logIn(HadoopSettings settings) {
    if (settings.keytab() == null) {
      return;
    }
    if (!UserGroupInformation.isSecurityEnabled()) {
      throw new UsageException(
          "Cannot use hadoop.keytab: Hadoop's settings do not ask for Kerberos; check"
              + " hadoop.conf_dir, or remove the keytab.");
    }
    try {
      if (!UserGroupInformation.isLoginKeytabBased()) {
        UserGroupInformation.loginUserFromKeytab(
            settings.principal(), settings.keytab().toString());
      }
    } catch (IOException e) {
      throw new FootfallException(
          "Cannot log in to Kerberos as %s: %s; check hadoop.principal and hadoop.keytab."
              .formatted(settings.principal(), Throwables.getRootCause(e).getMessage()),
          e);
    }
  }
}
