package io.footfall.mail;

import com.google.common.base.Throwables;
import com.google.common.primitives.Ints;
import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.net.Authorities;
import io.footfall.settings.MailSettings;
import io.footfall.settings.MailSettings.Security;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.URLName;
import jakarta.mail.internet.InternetAddress;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import javax.net.ssl.SSLSocketFactory;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.jspecify.annotations.Nullable;

/** Hands letters to the mail server, and tells a refusal from an unknown outcome. */
public final class Smtp {

  /** How far a letter came. */
  enum Failure {
    /** No letter can be sent now. */
    NO_SERVER,
    /** This one was certainly not taken. */
    REFUSED,
    /** The server had all of it and did not answer. */
    UNANSWERED
  }

  /** A letter that is not known to have been taken. */
  static final class NotSent extends FootfallException {
    final Failure failure;

    NotSent(Failure failure, String sentence, Throwable cause) {
      super(sentence, cause);
      this.failure = failure;
    }
  }

  private final MailSettings settings;
  private final InternetAddress from;
  private final @Nullable String password;
  private final Session session;

  public Smtp(MailSettings settings, Map<String, String> environment) {
    this.settings = settings;
    this.from = Mailbox.parse(settings.from());
    this.password = settings.user() == null ? null : settings.password().read(environment);
    if (settings.user() != null && password == null) {
      throw new FootfallException(
          "Cannot log in to the mail server: mail.user has no password; give it in %s."
              .formatted(passwordPlaces()));
    }
    this.session = Session.getInstance(properties(settings));
  }

  /**
   * {@code lastMoment} runs just before the server can take the letter; if it fails, none is sent.
   */
  void send(Letter letter, String recipient, Runnable lastMoment) {
    InternetAddress to = Mailbox.parse(recipient);
    Conversation server = new Conversation(session, settings.security(), lastMoment);
    try {
      connect(server);
      Message message = letter.toMessage(session, from, to);
      server.sendMessage(message, message.getAllRecipients());
    } catch (MessagingException e) {
      throw server.mayHaveTaken()
          ? new NotSent(
              Failure.UNANSWERED,
              "Cannot tell whether %s reached %s: the server did not answer (%s); if it did not arrive, send it with footfall report --mail."
                  .formatted(letter.name(), to.getAddress(), said(e)),
              e)
          : new NotSent(
              Failure.REFUSED,
              "Cannot mail %s to %s: the server did not take it (%s); check the address, mail.from and mail.user, and run again."
                  .formatted(letter.name(), to.getAddress(), said(e)),
              e);
    } finally {
      server.hangUp();
    }
  }

  private void connect(Conversation server) {
    try {
      server.connect(settings.host(), settings.port(), settings.user(), password);
    } catch (MessagingException e) {
      throw new NotSent(
          Failure.NO_SERVER,
          "Cannot send mail through %s port %d: %s."
              .formatted(settings.host(), settings.port(), causeAndCure(e)),
          e);
    }
  }

  private String causeAndCure(MessagingException fault) {
    List<Throwable> causes = Throwables.getCausalChain(fault);
    if (fault instanceof AuthenticationFailedException) {
      return "it refuses the login of %s (%s); check mail.user, and the password in %s"
          .formatted(settings.user(), said(fault), passwordPlaces());
    }
    if (causes.stream().anyMatch(CertificateException.class::isInstance)) {
      return "its certificate is not trusted for that name (%s); check mail.host, or name its authority in mail.ca_file"
          .formatted(said(fault));
    }
    if (causes.stream().anyMatch(UnknownHostException.class::isInstance)) {
      return "there is no such host; mend mail.host";
    }
    if (said(fault).contains("does not support STARTTLS")) {
      return "it does not offer STARTTLS; turn that on there, or check mail.port and mail.security";
    }
    return "the connection failed (%s); check that the server is up, and that it takes mail.security: %s on that port"
        .formatted(said(fault), settings.security().name().toLowerCase(Locale.ROOT));
  }

  private String passwordPlaces() {
    return settings.password().variable() + " or " + settings.password().setting();
  }

  private static String said(Exception fault) {
    return Printable.firstLine(Throwables.getRootCause(fault));
  }

  private static Properties properties(MailSettings settings) {
    Properties properties = new Properties();
    String millis = Integer.toString(Ints.saturatedCast(settings.timeout().toMillis()));
    for (String timeout : List.of("connectiontimeout", "timeout", "writetimeout")) {
      properties.setProperty("mail.smtp." + timeout, millis);
    }
    String startTls = Boolean.toString(settings.security() == Security.STARTTLS);
    properties.setProperty("mail.smtp.starttls.enable", startTls);
    properties.setProperty("mail.smtp.starttls.required", startTls);
    properties.setProperty("mail.smtp.ssl.checkserveridentity", "true");
    // Else a certificate that ca_file refuses would be tried again with Java's authorities.
    properties.setProperty("mail.smtp.socketFactory.fallback", "false");
    properties.setProperty("mail.smtp.quitwait", "false");
    if (settings.authorities() != null) {
      properties.put("mail.smtp.ssl.socketFactory", trusting(settings.authorities()));
    }
    return properties;
  }

  private static SSLSocketFactory trusting(Path file) {
    try {
      return Authorities.trusting(Files.readAllBytes(file)).getSocketFactory();
    } catch (IOException e) {
      throw FootfallException.cannot("read mail.ca_file " + file, e);
    } catch (GeneralSecurityException e) {
      throw new FootfallException(
          "Cannot read mail.ca_file %s: it holds no certificate; name a PEM file.".formatted(file),
          e);
    }
  }

  /** A server takes a letter only at the dot that ends it, so this watches that dot. */
  private static final class Conversation extends SMTPTransport {
    private final Runnable lastMoment;
    private boolean ended;
    private @Nullable Integer answer;

    Conversation(Session session, Security security, Runnable lastMoment) {
      super(
          session,
          new URLName("smtp", null, -1, null, null, null),
          "smtp",
          security == Security.TLS);
      this.lastMoment = lastMoment;
    }

    @Override
    protected void finishData() throws IOException, MessagingException {
      lastMoment.run();
      ended = true;
      super.finishData();
    }

    @Override
    protected int readServerResponse() throws MessagingException {
      int code = super.readServerResponse();
      if (ended && answer == null) {
        answer = code;
      }
      return code;
    }

    boolean mayHaveTaken() {
      return ended && (answer == null || answer < 400);
    }

    void hangUp() {
      try {
        close();
      } catch (MessagingException ignored) {
        // What became of the letter is settled by now.
      }
    }
  }
}
