package io.footfall.pdf;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.figures.View;
import io.footfall.store.Disk;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jasperreports.engine.JRDataSource;
import net.sf.jasperreports.engine.JRException;
import net.sf.jasperreports.engine.JRParameter;
import net.sf.jasperreports.engine.JasperCompileManager;
import net.sf.jasperreports.engine.JasperReport;
import net.sf.jasperreports.engine.SimpleJasperReportsContext;
import net.sf.jasperreports.engine.design.JRCompiler;
import net.sf.jasperreports.renderers.Renderable;
import net.sf.jasperreports.repo.FileRepositoryPersistenceServiceFactory;
import net.sf.jasperreports.repo.FileRepositoryService;
import net.sf.jasperreports.repo.PersistenceServiceFactory;
import net.sf.jasperreports.repo.RepositoryService;
import org.jspecify.annotations.Nullable;

/** A user's {@code .jrxml}, which asks for panels by the names of its parameters. */
final class OwnTemplate {
  private static final String MAIN_ROWS = "footfall.rows";
  private static final Pattern PANEL_PARAMETER =
      Pattern.compile("(rows|picture|title|note)\\.(.+)");
  private static final Pattern JAVAC_ERROR = Pattern.compile("error: (.+)\\R(.+)");
  private static final Pattern XML_LINE =
      Pattern.compile("line: (\\d+)|\\[row,col[^]]*]: \\[(\\d+)");
  private static final Pattern GENERATED_VALUE =
      Pattern.compile("\\(\\([\\w.]+\\)([fpv])[a-z]+_(\\w+)\\.getValue\\(\\)\\)");
  private static final int LONGEST_REASON = 300;

  private final Path file;
  private final Head head;
  private final Contents contents;

  OwnTemplate(Path file, Head head, Contents contents) {
    this.head = head;
    this.file = file;
    this.contents = contents;
  }

  byte[] render() throws SQLException {
    // The template's own words may be in any script.
    Fonts.openAll();
    SimpleJasperReportsContext context = Fonts.context();
    String folder = String.valueOf(file.toAbsolutePath().getParent());
    context.setExtensions(
        RepositoryService.class, List.of(new FileRepositoryService(context, folder, false)));
    context.setExtensions(
        PersistenceServiceFactory.class,
        List.of(FileRepositoryPersistenceServiceFactory.getInstance()));
    try {
      JasperReport report = compile(context);
      Map<String, @Nullable Object> parameters = head.parameters();
      for (JRParameter parameter : report.getParameters()) {
        Matcher name = PANEL_PARAMETER.matcher(parameter.getName());
        if (name.matches()) {
          parameters.put(
              parameter.getName(), value(name.group(1), known(name.group(2)), parameter));
        }
        requireClass(parameter, parameters.get(parameter.getName()));
      }
      return Jasper.pdf(context, report, parameters, records(report), head.title());
    } catch (FootfallException worded) {
      throw worded;
    } catch (JRException | RuntimeException e) {
      throw refusal(reason(e) + "; mend it, or unset report.template", e);
    }
  }

  private JasperReport compile(SimpleJasperReportsContext context) throws JRException {
    byte[] source;
    try {
      source = Files.readAllBytes(file);
    } catch (IOException e) {
      throw FootfallException.cannot("read report.template " + file, e);
    }
    if (new String(source, StandardCharsets.UTF_8)
        .matches("(?s).*(jasperreports\\.sourceforge\\.net/|<reportElement\\b).*")) {
      throw refusal(
          "it is in the format of JasperReports 6 or older; convert it with Jaspersoft Studio 7",
          null);
    }
    try {
      Path scratch = Files.createTempDirectory("footfall-template");
      try {
        context.setProperty(JRCompiler.COMPILER_TEMP_DIR, scratch.toString());
        return JasperCompileManager.getInstance(context).compile(new ByteArrayInputStream(source));
      } finally {
        Disk.deleteTree(scratch);
      }
    } catch (IOException e) {
      throw FootfallException.cannot("compile report.template in the temporary folder", e);
    }
  }

  private JRDataSource records(JasperReport report) throws SQLException {
    String id = report.getProperty(MAIN_ROWS);
    return id == null ? contents.strips(head).records() : new PanelRows(contents.panel(known(id)));
  }

  private @Nullable Object value(String kind, String id, JRParameter parameter)
      throws SQLException {
    return switch (kind) {
      case "rows" -> new PanelRows(contents.panel(id));
      case "title" -> contents.panel(id).title();
      case "note" -> {
        String unavailable = contents.panel(id).unavailable();
        String note = unavailable == null ? contents.panel(id).note() : unavailable;
        yield note == null ? null : Fonts.shown(note);
      }
      default -> {
        List<Block> blocks = contents.blocks(List.of(id));
        String width = parameter.getPropertiesMap().getProperty("width");
        if (width != null && !width.matches("[1-9][0-9]{2,3}")) {
          throw refusal("the width of " + parameter.getName() + " must be from 100 to 9999", null);
        }
        yield blocks.isEmpty()
            ? null
            : new Drawing(new Stack(blocks), width == null ? Strips.WIDE : Integer.parseInt(width));
      }
    };
  }

  private void requireClass(JRParameter parameter, @Nullable Object value) {
    if (value != null && !parameter.getValueClass().isInstance(value)) {
      Class<?> wanted =
          value instanceof Renderable
              ? Renderable.class
              : value instanceof JRDataSource ? JRDataSource.class : value.getClass();
      throw refusal(
          "give the parameter %s the class %s".formatted(parameter.getName(), wanted.getName()),
          null);
    }
  }

  private String known(String id) {
    if (!View.hasPanel(id)) {
      throw refusal("there is no panel " + Printable.of(id) + "; see docs/reports.md", null);
    }
    return id;
  }

  /** One line out of what JasperReports, its XML reader or the compiler has to say. */
  private static String reason(Exception failure) {
    Throwable root = Throwables.getRootCause(failure);
    String message = requireNonNullElse(root.getMessage(), root.toString());
    if (message.equals("Unable to load report")) {
      return "it is no XML document with the root element jasperReport";
    }
    if (Throwables.getCausalChain(failure).stream()
        .anyMatch(cause -> cause.toString().contains("run program \"javac\""))) {
      return "its Java expressions need a JDK, and this Java has no compiler";
    }
    Matcher javac = JAVAC_ERROR.matcher(message);
    Matcher line = XML_LINE.matcher(message);
    if (javac.find()) {
      message = javac.group(1) + " in " + asWritten(javac.group(2));
    } else if (line.find()) {
      message =
          "line %s: %s"
              .formatted(
                  requireNonNullElse(line.group(1), line.group(2)),
                  Printable.firstLine(root).replaceFirst(" \\(class .*", ""));
    }
    return Printable.of(
        CharMatcher.anyOf(".; ").trimFrom(CharMatcher.whitespace().collapseFrom(message, ' ')),
        LONGEST_REASON);
  }

  /** Turns a line of the generated Java back into the template's expression. */
  private static String asWritten(String java) {
    return GENERATED_VALUE
        .matcher(java.replaceFirst("^\\s*value = ", "").replaceFirst("//\\$JR.*", ""))
        .replaceAll(found -> "\\$%S{$2}".formatted(found.group(1)));
  }

  private FootfallException refusal(String reason, @Nullable Exception cause) {
    return new FootfallException(
        "Cannot use report.template %s: %s.".formatted(file, reason), cause);
  }
}
