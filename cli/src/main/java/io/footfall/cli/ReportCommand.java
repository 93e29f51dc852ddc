package io.footfall.cli;

import io.footfall.FootfallException;
import io.footfall.UsageException;
import io.footfall.cli.Arguments.Source;
import io.footfall.figures.Digest;
import io.footfall.figures.Figures;
import io.footfall.figures.Filter;
import io.footfall.figures.MySqlSource;
import io.footfall.figures.Scope;
import io.footfall.figures.Selection;
import io.footfall.figures.Tables;
import io.footfall.figures.WarehouseTables;
import io.footfall.mail.Post;
import io.footfall.pdf.PdfReport;
import io.footfall.settings.Settings;
import io.footfall.store.Disk;
import io.footfall.store.RunLog;
import io.footfall.store.TemporaryFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** Reports on the state that was last committed or exported. It never waits for an import. */
@Command(
    name = "report",
    sortOptions = false,
    description =
        "Write the PDF of a site and a period (default: all sites and days), and mail it.")
final class ReportCommand implements Callable<Integer> {
  private static final String SITE = "site";

  /** What the options ask for, checked before any work is done. */
  private record Request(
      Settings settings, Selection selection, List<String> recipients, @Nullable Post post) {}

  @SuppressWarnings("NullAway.Init") // set by picocli
  @ParentCommand
  private Footfall footfall;

  @Option(names = "--site", paramLabel = "NAME", description = "One site alone.")
  private @Nullable String site;

  @Mixin private PeriodOptions days = new PeriodOptions();

  @Option(names = "--section", paramLabel = "NAME", description = "One of the sections alone.")
  private @Nullable String section;

  @Option(
      names = "--filter",
      paramLabel = "DIMENSION:VALUE",
      description =
          "Only what has this value, such as country:DE or page:/pricing; may be repeated.")
  private List<String> filters = new ArrayList<>();

  @Option(names = "--source", paramLabel = "SOURCE", description = "warehouse (default) or mysql.")
  private Source source = Source.WAREHOUSE;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Where the PDF goes (default: report.pdf in the data folder).")
  private @Nullable Path out;

  @Option(
      names = "--mail",
      arity = "0..*",
      paramLabel = "ADDRESS",
      description = "Mail it now (default: to the site's subscribers).")
  private @Nullable List<String> mail;

  @Option(
      names = "--due",
      description = "Instead, mail each finished period that a subscriber has not had.")
  private boolean due;

  @Override
  public Integer call() throws IOException, SQLException {
    Workspace workspace = footfall.workspace();
    if (due) {
      mailDue(workspace);
      return 0;
    }
    PdfReport.prepare();
    Request request = request(workspace);
    try (Tables tables =
        source == Source.WAREHOUSE
            ? new WarehouseTables(workspace.existingState("report on"), TemporaryFolders.ofJava())
            : new MySqlSource(request.settings(), workspace.console().environment()).tables()) {
      report(request, figures(request.selection(), tables));
    }
    return 0;
  }

  private void mailDue(Workspace workspace) throws IOException, SQLException {
    if (site != null
        || section != null
        || !filters.isEmpty()
        || days.isGiven()
        || out != null
        || source != Source.WAREHOUSE
        || (mail != null && !mail.isEmpty())) {
      throw new UsageException(
          "Cannot use --due with a site, period, filter, source, file or address:"
              + " report.subscriptions says what is due.");
    }
    workspace.existingState("report on");
    RunLog log = new RunLog();
    try (ProgressBar progress = new ProgressBar(workspace.console())) {
      Reporting.mailDue(workspace, progress, log);
    }
    log.save(workspace.folder().root());
  }

  private Request request(Workspace workspace) {
    Settings settings = workspace.settings(workspace.folder().snapshot());
    String siteName = Arguments.site(site);
    Selection selection =
        new Selection(siteName, days.resolve(LocalDate.now(settings.timezone())), filters());
    if (mail == null) {
      return new Request(settings, selection, List.of(), null);
    }
    Post post = Reporting.post(workspace, settings, Instant.now());
    List<String> recipients =
        mail.isEmpty()
            ? settings.report().subscriptions().stream()
                .filter(subscription -> Objects.equals(subscription.site(), siteName))
                .flatMap(subscription -> subscription.to().stream())
                .toList()
            : mail;
    if (recipients.isEmpty()) {
      throw new UsageException(
          "Cannot mail the report: nobody subscribes to %s; give an address after --mail, or a subscribed site with --site."
              .formatted(siteName == null ? "all sites together" : siteName));
    }
    return new Request(settings, selection, recipients, post);
  }

  private List<Filter> filters() {
    return Stream.concat(
            Stream.ofNullable(section).map(name -> new Filter("section", name)),
            filters.stream().map(Filter::parse))
        .map(filter -> isSite(filter) ? new Filter(SITE, Arguments.site(filter.value())) : filter)
        .toList();
  }

  private static boolean isSite(Filter filter) {
    return filter.dimension().equals(SITE);
  }

  private void report(Request request, Figures figures) throws IOException, SQLException {
    byte[] pdf = PdfReport.render(figures, request.settings());
    Path file = write(pdf);
    Digest digest = new Digest(figures);
    Console console = footfall.console();
    console.say(figures.title() + ", " + figures.subtitle());
    digest.lines().forEach(console::say);
    digest.notes().forEach(console::say);
    console.say("Report: " + file);
    if (request.post() != null) {
      request.post().sendNow(figures, pdf, request.recipients());
    }
  }

  private static Figures figures(Selection selection, Tables tables) throws SQLException {
    List<String> sites = new Scope(tables, null, null).sites();
    if (sites.isEmpty()) {
      throw new FootfallException("Cannot make a report: there is no hit yet; import a log first.");
    }
    Selection.requireSite(selection.site(), sites);
    selection.filters().stream()
        .filter(ReportCommand::isSite)
        .forEach(filter -> Selection.requireSite(filter.value(), sites));
    Figures figures = new Figures(tables, selection);
    figures.requireFilterable();
    return figures;
  }

  private Path write(byte[] pdf) throws IOException {
    Workspace workspace = footfall.workspace();
    if (out == null && workspace.folder().snapshot().exists()) {
      Path root = workspace.folder().root();
      Disk.replace(root.resolve(StoredReports.PDF), pdf, root);
      return root.resolve(StoredReports.PDF);
    }
    Path file = out == null ? Path.of(StoredReports.PDF) : out;
    try {
      return Files.write(file, pdf);
    } catch (IOException e) {
      throw FootfallException.cannot("write " + file, e);
    }
  }
}
