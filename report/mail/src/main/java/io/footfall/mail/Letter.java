package io.footfall.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.html.HtmlEscapers;
import io.footfall.Printable;
import io.footfall.figures.Figures;
import io.footfall.figures.Ranking;
import io.footfall.figures.TopTable;
import io.footfall.figures.Totals;
import jakarta.activation.DataHandler;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Part;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.util.ByteArrayDataSource;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.commons.text.WordUtils;

/** A report as a mail: warnings, the headline figures and the top pages, and then the PDF. */
final class Letter {
  private static final int TOP_ROWS = 5;
  private static final int LONGEST_LABEL = 64;
  private static final int TEXT_WIDTH = 76;
  private static final String FAINT = "color:#5B6675";
  private static final String CELL = "padding:4px 8px;border-bottom:1px solid #E3E7EC";

  private final Totals totals;
  private final Ranking pages;
  private final List<String> warnings;
  private final ZoneId zone;
  private final String fileName;
  private final byte[] pdf;

  Letter(Figures figures, List<String> warnings, ZoneId zone, byte[] pdf) throws SQLException {
    this.totals = figures.totals();
    this.pages = figures.ranking(TopTable.PAGES, TOP_ROWS);
    this.warnings = warnings;
    this.zone = zone;
    this.fileName = figures.fileName();
    this.pdf = pdf;
  }

  /** How sentences for the user call it. */
  String name() {
    return "the report \"%s, %s\"".formatted(totals.title(), totals.days());
  }

  Message toMessage(Session session, InternetAddress from, InternetAddress to)
      throws MessagingException {
    MimeMessage message = new MimeMessage(session);
    message.setFrom(from);
    message.setRecipient(Message.RecipientType.TO, to);
    message.setSubject(subject(), UTF_8.name());
    // Asks for no out-of-office reply.
    message.setHeader("Auto-Submitted", "auto-generated");

    MimeBodyPart body = new MimeBodyPart();
    body.setContent(new MimeMultipart("alternative", part(text(), "plain"), part(html(), "html")));
    MimeBodyPart attachment = new MimeBodyPart();
    attachment.setDataHandler(new DataHandler(new ByteArrayDataSource(pdf, "application/pdf")));
    attachment.setDisposition(Part.ATTACHMENT);
    attachment.setFileName(fileName);
    attachment.setHeader("Content-Transfer-Encoding", "base64");
    message.setContent(new MimeMultipart(body, attachment));
    message.saveChanges();
    // The library's own would name this machine and its user.
    String domain = from.getAddress().substring(from.getAddress().lastIndexOf('@'));
    message.setHeader("Message-ID", "<" + UUID.randomUUID() + domain + ">");
    return message;
  }

  private static MimeBodyPart part(String content, String subtype) throws MessagingException {
    MimeBodyPart part = new MimeBodyPart();
    part.setText(content, UTF_8.name(), subtype);
    return part;
  }

  private String subject() {
    // A mail program would decode what follows "=?" in a site's name.
    return "%s%s, %s"
        .formatted(
            warnings.isEmpty() ? "" : "[Warning] ",
            totals.title().replace("=?", "=%3F"),
            totals.days());
  }

  private String text() {
    List<String> lines = new ArrayList<>();
    warnings.forEach(warning -> lines.add(wrap("Warning: " + warning) + "\n"));
    lines.add(totals.title() + ", " + totals.period(zone) + "\n");
    lines.addAll(totals.lines());
    totals.notes().forEach(note -> lines.add("\n" + wrap(note)));
    if (!pages.rows().isEmpty()) {
      lines.add("\n" + pages.title() + ", by page views");
      for (Ranking.Row row : pages.rows()) {
        lines.add(String.format(Locale.US, "  %11s  %s", row.values().get(0), label(row)));
      }
    }
    lines.add("\nThe full report is attached.\n");
    return String.join("\n", lines);
  }

  private static String wrap(String paragraph) {
    return WordUtils.wrap(paragraph, TEXT_WIDTH, "\n", false);
  }

  private String html() {
    StringBuilder html =
        new StringBuilder(
            "<!DOCTYPE html>\n"
                + "<html lang=\"en\"><body style=\"font:14px"
                + " sans-serif;color:#1C2430;max-width:560px\">\n");
    for (String warning : warnings) {
      html.append(
          element(
              "p", "padding:8px 12px;background:#FDECEA;border-left:4px solid #B92D2B", warning));
    }
    html.append(element("h1", "font-size:22px;margin:16px 0 2px", totals.title()))
        .append(element("p", "margin:0 0 12px;" + FAINT, totals.period(zone)))
        .append(
            table(
                totals.headline().stream()
                    .map(figure -> row(figure.label(), figure.value(), figure.change()))
                    .toList()));
    totals.notes().forEach(note -> html.append(element("p", FAINT, note)));
    if (!pages.rows().isEmpty()) {
      html.append(element("h2", "font-size:16px", pages.title() + ", by page views"))
          .append(
              table(
                  pages.rows().stream()
                      .map(row -> row(label(row), row.values().get(0), ""))
                      .toList()));
    }
    return html.append(element("p", FAINT, "The full report is attached."))
        .append("</body></html>\n")
        .toString();
  }

  private static String table(List<String> rows) {
    return "<table style=\"border-collapse:collapse;width:100%\">\n"
        + String.join("", rows)
        + "</table>\n";
  }

  private static String row(String label, String value, String change) {
    return "<tr>"
        + element("td", CELL, label)
        + element("td", CELL + ";text-align:right;font-weight:bold", value)
        + element("td", CELL + ";text-align:right;" + FAINT, change)
        + "</tr>\n";
  }

  /** The one way by which text gets into the HTML. */
  private static String element(String tag, String style, String text) {
    return "<%1$s style=\"%2$s\">%3$s</%1$s>\n"
        .formatted(tag, style, HtmlEscapers.htmlEscaper().escape(text));
  }

  private static String label(Ranking.Row row) {
    return Printable.of(row.label(), LONGEST_LABEL);
  }
}
