package io.footfall.flume;

import io.footfall.collect.LandedFormat;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flume.Context;
import org.apache.flume.EventDeliveryException;
import org.apache.flume.auth.FlumeAuthenticationUtil;
import org.apache.flume.auth.PrivilegedExecutor;
import org.apache.flume.formatter.output.BucketPath;
import org.apache.flume.sink.hdfs.HDFSEventSink;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Flume's HDFS sink, which also closes the files that it left open in a crash or an outage. Nobody
 * can read a file that was open while its data nodes restarted, and HDFS does not close it itself
 * as long as its writer lives.
 */
public final class MendingHdfsSink extends HDFSEventSink {
  private static final Logger LOG = LoggerFactory.getLogger(MendingHdfsSink.class);
  private static final Duration BETWEEN_CHECKS = Duration.ofMinutes(1);

  private Context context = new Context();
  private Instant nextCheck = Instant.MIN;

  @Override
  public void configure(Context given) {
    super.configure(given);
    context = given;
  }

  @Override
  public Status process() throws EventDeliveryException {
    Status status = super.process();
    // Only now is it sure that HDFS answers, and that the newest file is the one in use.
    if (status == Status.READY && Instant.now().isAfter(nextCheck)) {
      nextCheck = Instant.now().plus(BETWEEN_CHECKS);
      try {
        user()
            .execute(
                (PrivilegedExceptionAction<Boolean>)
                    () -> {
                      closeEarlierFiles();
                      return true;
                    });
      } catch (Exception e) {
        LOG.info("Cannot close the earlier files now.", e);
      }
    }
    return status;
  }

  private void closeEarlierFiles() throws IOException {
    Path folder = new Path(expanded("hdfs.path"));
    if (!(folder.getFileSystem(new Configuration()) instanceof DistributedFileSystem hdfs)) {
      return;
    }
    String own = Pattern.quote(expanded("hdfs.filePrefix")) + "\\.\\d+\\.landed(\\.tmp)?";
    List<Path> earlier =
        Arrays.stream(hdfs.listStatus(folder, file -> file.getName().matches(own)))
            .map(FileStatus::getPath)
            .sorted(Comparator.comparing(Path::getName).reversed())
            .skip(1)
            .toList();
    for (Path file : earlier) {
      String closedName = LandedFormat.closedName(file.getName());
      // Recovery takes a few seconds, so it is a later check that renames the file.
      if (hdfs.recoverLease(file) && !closedName.equals(file.getName())) {
        hdfs.rename(file, new Path(folder, closedName));
      }
    }
  }

  private String expanded(String key) {
    return BucketPath.escapeString(context.getString(key), Map.of());
  }

  private PrivilegedExecutor user() {
    return FlumeAuthenticationUtil.getAuthenticator(
            context.getString("hdfs.kerberosPrincipal"), context.getString("hdfs.kerberosKeytab"))
        .proxyAs(context.getString("hdfs.proxyUser"));
  }
}
