package io.footfall.dashboard;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import io.footfall.FootfallException;
import io.footfall.UsageException;
import io.footfall.figures.FigureSource;
import io.footfall.figures.Figures;
import io.footfall.figures.Filter;
import io.footfall.figures.LivePanels;
import io.footfall.figures.Panel;
import io.footfall.figures.Period;
import io.footfall.figures.Selection;
import io.footfall.figures.Tables;
import io.footfall.figures.View;
import io.footfall.pdf.PdfReport;
import io.footfall.serving.DashboardServer.Plan;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the API answers to one request, apart from HTTP. */
final class Answers {
  record Status(
      String version,
      String title,
      String source,
      String timezone,
      LocalDate today,
      @Nullable LocalDate firstDay,
      @Nullable LocalDate lastDay,
      List<String> sites,
      Map<String, Days> daysOfSites,
      List<Tab> views,
      boolean live,
      boolean login) {}

  record Tab(String id, String title) {}

  record Page(
      @Nullable String site,
      LocalDate from,
      LocalDate to,
      @Nullable Days before,
      boolean hitsBefore,
      List<Condition> filters,
      List<String> notes,
      List<Panel> panels) {}

  record Days(LocalDate from, LocalDate to) {}

  record Condition(String dimension, @Nullable String value, String label) {}

  @SuppressWarnings("ArrayRecordComponent") // it is only handed on
  record Download(String name, byte[] content) {}

  /** The path names a view or a panel that does not exist. */
  static final class Missing extends FootfallException {
    Missing(String kind, String name, Stream<String> known) {
      super(
          "There is no %s %s; choose among %s."
              .formatted(kind, Question.quote(name), known.distinct().collect(joining(", "))));
    }
  }

  @FunctionalInterface
  private interface Reader<T> {
    T read(Figures figures) throws IOException, SQLException;
  }

  private static final List<Tab> TABS =
      Stream.concat(
              Arrays.stream(View.values()).map(view -> new Tab(view.id(), view.title())),
              Stream.of(new Tab(LiveView.ID, LiveView.TITLE), new Tab(DataView.ID, DataView.TITLE)))
          .toList();
  private static final List<String> PANELS =
      Stream.concat(
              Arrays.stream(View.values()).flatMap(view -> view.panels().stream()),
              Stream.concat(LivePanels.IDS.stream(), DataView.PANELS.stream()))
          .toList();

  private final Plan plan;
  private final LiveView live;
  private final Jobs.Job job;

  Answers(Plan plan, LiveView live, Jobs.Job job) {
    this.plan = plan;
    this.live = live;
    this.job = job;
  }

  Status state() throws IOException, SQLException {
    FigureSource.State state = plan.source().state();
    return new Status(
        state.version(),
        requireNonNullElse(plan.settings().report().title(), "Footfall"),
        plan.sourceName(),
        state.timezone().getId(),
        LocalDate.now(state.timezone()),
        state.firstDay(),
        state.lastDay(),
        state.sites(),
        Maps.transformValues(state.daysOfSites(), days -> new Days(days.first(), days.last())),
        TABS,
        plan.live() != null,
        plan.password() != null);
  }

  Page view(String id, Question question) throws IOException, SQLException {
    if (id.equals(DataView.ID)) {
      Period days = question.period(plan.source().state());
      return new Page(
          question.site(),
          days.first(),
          days.last(),
          null,
          false,
          conditions(question.filters()),
          List.of(DataView.NOTE),
          DataView.panels(plan.source(), DataView.PANELS, question.options().limit(), job));
    }
    View view = view(id);
    return read(
        question,
        figures -> {
          Period before = question.options().compare() ? figures.before() : null;
          return new Page(
              figures.selection().site(),
              figures.days().first(),
              figures.days().last(),
              before == null ? null : new Days(before.first(), before.last()),
              figures.hasHitsBefore(),
              conditions(figures.selection().filters()),
              figures.notes(),
              figures.view(view, question.options()));
        });
  }

  Panel panel(String id, Question question) throws IOException, SQLException {
    requirePanel(id);
    if (LivePanels.IDS.contains(id)) {
      return live.panel(id, question);
    }
    return DataView.PANELS.contains(id)
        ? DataView.panels(plan.source(), List.of(id), question.options().limit(), job).get(0)
        : read(question, figures -> figures.panel(id, question.options()));
  }

  /** A file cannot say that it was cut short, so its name does. */
  Download csv(String id, Question question) throws IOException, SQLException {
    requirePanel(id);
    return DataView.PANELS.contains(id) || LivePanels.IDS.contains(id)
        ? csv("footfall", panel(id, question))
        : read(
            question,
            figures ->
                csv(
                    figures.fileName().replaceFirst("\\.pdf$", ""),
                    figures.panel(id, question.options())));
  }

  Download pdf(Question question) throws IOException, SQLException {
    String id = question.view();
    if (DataView.ID.equals(id) || LiveView.ID.equals(id)) {
      throw new UsageException(
          "Cannot make a PDF of the %s view; take its tables as CSV.".formatted(id));
    }
    View view = id == null ? null : view(id);
    return read(
        question,
        figures ->
            new Download(
                figures.fileName(),
                view == null
                    ? PdfReport.render(figures, plan.latestSettings().get())
                    : PdfReport.render(
                        figures, plan.latestSettings().get(), view, question.options())));
  }

  private <T> T read(Question question, Reader<T> reader) throws IOException, SQLException {
    FigureSource.State state = plan.source().state();
    try {
      return read(question.selection(state), reader);
    } catch (IOException | SQLException | FootfallException e) {
      // An erasure deletes the files of the state before it at once, whoever is reading them.
      FigureSource.State next = plan.source().state();
      if (next.version().equals(state.version())) {
        throw e;
      }
      return read(question.selection(next), reader);
    }
  }

  private <T> T read(Selection selection, Reader<T> reader) throws IOException, SQLException {
    try (Tables tables = plan.source().tables()) {
      job.stopsBy(tables::cancel);
      return reader.read(new Figures(tables, selection));
    }
  }

  private static Download csv(String prefix, Panel panel) throws IOException {
    String unavailable = panel.unavailable();
    if (unavailable != null) {
      throw new UsageException(unavailable);
    }
    String part = panel.more() ? "-first-" + panel.rows().size() : "";
    return new Download("%s-%s%s.csv".formatted(prefix, panel.id(), part), Csv.of(panel));
  }

  private static View view(String id) {
    return Arrays.stream(View.values())
        .filter(view -> view.id().equals(id))
        .findAny()
        .orElseThrow(() -> new Missing("view", id, TABS.stream().map(Tab::id)));
  }

  private static void requirePanel(String id) {
    if (!PANELS.contains(id)) {
      throw new Missing("panel", id, PANELS.stream());
    }
  }

  private static List<Condition> conditions(List<Filter> filters) {
    return filters.stream()
        .map(filter -> new Condition(filter.dimension(), filter.value(), filter.label()))
        .toList();
  }
}
