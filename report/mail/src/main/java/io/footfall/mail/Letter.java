package io.footfall.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.html.HtmlEscapers;
import io.footfall.figures.Digest;
import io.footfall.figures.Figures;
import io.footfall.figures.Panel;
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
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.commons.text.WordUtils;

/** A report as a mail: warnings, the headline figures and the top pages, and then the PDF. */
final class Letter {
  private static final int TEXT_WIDTH = 76;
  private static final String FAINT = "color:#5B6675";
  private static final String CELL = "padding:4px 8px;border-bottom:1px solid #E3E7EC";

  private final Figures figures;
  private final Digest digest;
  private final Panel pages;
  private final List<String> warnings;
  private final byte[] pdf;

  Letter(Figures figures, List<String> warnings, byte[] pdf) throws SQLException {
    this.figures = figures;
    this.digest = new Digest(figures);
    this.pages = digest.top("pages");
    this.warnings = warnings;
    this.pdf = pdf;
  }

  /** How sentences for the user call it. */
  String name() {
    return "the report \"%s, %s\"".formatted(figures.title(), figures.days());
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
    attachment.setFileName(figures.fileName());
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
            figures.title().replace("=?", "=%3F"),
            figures.days());
  }

  private String text() {
    List<String> lines = new ArrayList<>();
    warnings.forEach(warning -> lines.add(wrap("Warning: " + warning) + "\n"));
    lines.add(figures.title() + ", " + figures.subtitle() + "\n");
    lines.addAll(digest.lines());
    digest.notes().forEach(note -> lines.add("\n" + wrap(note)));
    lines.addAll(Digest.lines(pages));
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
    html.append(element("h1", "font-size:22px;margin:16px 0 2px", figures.title()))
        .append(element("p", "margin:0 0 12px;" + FAINT, figures.subtitle()))
        .append(
            table(
                digest.headline().stream()
                    .map(figure -> row(figure.label(), figure.value(), figure.change()))
                    .toList()));
    digest.notes().forEach(note -> html.append(element("p", FAINT, note)));
    if (!pages.rows().isEmpty()) {
      html.append(element("h2", "font-size:16px", Digest.heading(pages)))
          .append(
              table(
                  pages.rows().stream()
                      .map(row -> row(Digest.label(row), Digest.amount(pages, row), ""))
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
        + element("td", CELL + ";word-break:break-word", label)
        + element("td", CELL + ";text-align:right;font-weight:bold", value)
        + element("td", CELL + ";text-align:right;" + FAINT, change)
        + "</tr>\n";
  }

  /** The one way by which text gets into the HTML. */
  private static String element(String tag, String style, String text) {
    return "<%1$s style=\"%2$s\">%3$s</%1$s>\n"
        .formatted(tag, style, HtmlEscapers.htmlEscaper().escape(text));
  }
}
