package io.footfall.cli;

import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.Uninterruptibles;
import io.footfall.Part;
import io.footfall.Printable;
import io.footfall.UsageException;
import io.footfall.cli.Arguments.Source;
import io.footfall.figures.FigureSource;
import io.footfall.figures.MySqlSource;
import io.footfall.figures.WarehouseSource;
import io.footfall.live.LiveSource;
import io.footfall.serving.DashboardServer;
import io.footfall.settings.DashboardSettings;
import io.footfall.settings.Secret;
import io.footfall.settings.Settings;
import io.footfall.store.TemporaryFolders;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** Serves the dashboard until it is stopped. It only reads, so it never holds up an import. */
@Command(
    name = "serve",
    sortOptions = false,
    description = "Serve the dashboard and its JSON API, until Ctrl-C.")
final class ServeCommand implements Callable<Integer> {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int LAST_PORT = 65_535;
  private static final int SHORTEST_PASSWORD = 8;
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(15);

  @SuppressWarnings("NullAway.Init") // set by picocli
  @ParentCommand
  private Footfall footfall;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port (default: ${DEFAULT-VALUE}); 0 takes a free one.")
  private int port = 8080;

  @Option(
      names = "--address",
      paramLabel = "IP",
      description =
          "The address to listen on (default: ${DEFAULT-VALUE}). Any but loopback needs a"
              + " password.")
  private String address = LOOPBACK;

  @Option(names = "--source", paramLabel = "SOURCE", description = "warehouse (default) or mysql.")
  private Source source = Source.WAREHOUSE;

  @Option(
      names = "--follow",
      paramLabel = "LOG",
      arity = "0..*",
      description =
          "Feed the live view from these local files, folders or globs, or with none from the"
              + " inputs setting.")
  private @Nullable List<String> followed;

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    InetSocketAddress place = place();
    Settings settings = settings();
    String password = password(settings.dashboard(), place.getAddress());
    try (LiveSource live = live(settings)) {
      serve(place, password, settings, live);
    }
    return 0;
  }

  private void serve(
      InetSocketAddress place,
      @Nullable String password,
      Settings settings,
      @Nullable LiveSource live)
      throws IOException, SQLException, InterruptedException {
    DashboardServer part = Part.DASHBOARD.load(DashboardServer.class);
    CountDownLatch stopped = new CountDownLatch(1);
    CountDownLatch signal = stopSignal(stopped);
    try (FigureSource figures = open(settings);
        DashboardServer.Running server =
            Part.DASHBOARD.within(
                () ->
                    part.start(
                        new DashboardServer.Plan(
                            place,
                            password,
                            settings,
                            figures,
                            source.name().toLowerCase(Locale.ROOT),
                            live,
                            this::settings,
                            TemporaryFolders.ofJava(),
                            footfall::warn)))) {
      announce(place.getAddress(), server.port(), live != null);
      signal.await();
    } finally {
      stopped.countDown();
    }
  }

  private InetSocketAddress place() {
    if (port < 0 || port > LAST_PORT) {
      throw new UsageException(
          "Cannot use --port %d: give a number from 0 to %d.".formatted(port, LAST_PORT));
    }
    String literal = address.equals("localhost") ? LOOPBACK : address;
    if (!InetAddresses.isInetAddress(literal)) {
      throw new UsageException(
          "Cannot use --address \"%s\": give an IP address of this machine, or 0.0.0.0 for all."
              .formatted(Printable.of(address)));
    }
    return new InetSocketAddress(InetAddresses.forString(literal), port);
  }

  /** Reads them anew, since they may change while the server runs. */
  private Settings settings() {
    return footfall.settingsText().parse();
  }

  private @Nullable String password(DashboardSettings access, InetAddress listener) {
    Secret secret = access.password();
    String password = secret.read(footfall.console().environment());
    String places = secret.variable() + " or the file that " + secret.setting() + " names";
    if (password == null && !(listener.isLoopbackAddress() && access.hosts().isEmpty())) {
      throw new UsageException(
          "Cannot serve %s without a password, since others could read the statistics; put one in %s."
              .formatted(
                  listener.isLoopbackAddress() ? "the names in dashboard.hosts" : "on " + address,
                  places));
    }
    if (password != null && password.length() < SHORTEST_PASSWORD) {
      throw new UsageException(
          "Cannot use the dashboard's password: put one of at least %d characters in %s."
              .formatted(SHORTEST_PASSWORD, places));
    }
    return password;
  }

  private FigureSource open(Settings settings) throws IOException, SQLException {
    return source == Source.WAREHOUSE
        ? new WarehouseSource(footfall.workspace().folder(), TemporaryFolders.ofJava())
        : new MySqlSource(settings, footfall.console().environment());
  }

  private @Nullable LiveSource live(Settings settings) {
    return followed == null
        ? LiveSources.stored(settings, footfall.console())
        : LiveSources.followed(
            followed, settings, footfall.workspace(), InstantSource.system(), footfall::warn);
  }

  /** Opens at Ctrl-C or SIGTERM, and keeps Java alive until the server has stopped. */
  private static CountDownLatch stopSignal(CountDownLatch stopped) {
    CountDownLatch signal = new CountDownLatch(1);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  signal.countDown();
                  var unused = Uninterruptibles.awaitUninterruptibly(stopped, TIME_TO_STOP);
                }));
    return signal;
  }

  private void announce(InetAddress listener, int chosenPort, boolean live) {
    Console console = footfall.console();
    Workspace workspace = footfall.workspace();
    if (source == Source.WAREHOUSE && !workspace.folder().snapshot().exists()) {
      console
          .err()
          .printf(
              "%s holds no warehouse yet; the dashboard fills once a log is imported there.%n",
              Printable.of(workspace.folder().root().toString()));
    }
    if (!listener.isLoopbackAddress()) {
      console
          .err()
          .println("This is plain HTTP: on a network that you do not trust, put HTTPS before it.");
    }
    console.err().flush();
    String host = listener.isAnyLocalAddress() ? LOOPBACK : InetAddresses.toUriString(listener);
    console.out().printf("Dashboard: http://%s:%d/%n", host, chosenPort);
    if (live) {
      console.out().printf("Live view: http://%s:%d/?view=live%n", host, chosenPort);
    }
    console.out().flush();
  }
}
