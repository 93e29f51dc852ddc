package io.footfall.servers;

import com.icegreen.greenmail.configuration.GreenMailConfiguration;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Takes any mail by SMTP, and saves it in a folder for each recipient. It passes nothing on. */
public final class MailSink {
  /** Azkaban 2.5 sends its own mail to no other port. */
  private static final int STANDARD_PORT = 25;

  private MailSink() {}

  public static void main(String[] arguments) {
    Path inbox = Path.of(arguments[1]);
    listen(Integer.parseInt(arguments[0]), inbox);
    try {
      listen(STANDARD_PORT, inbox);
    } catch (IllegalStateException forbidden) {
      System.out.println("Port 25 is for root alone, so Azkaban's own mail will not arrive.");
    }
    System.out.println("ready for connections");
  }

  private static void listen(int port, Path inbox) {
    ServerSetup setup = new ServerSetup(port, "127.0.0.1", ServerSetup.PROTOCOL_SMTP);
    setup.setServerStartupTimeout(10_000);
    GreenMail server = new GreenMail(setup);
    server.withConfiguration(GreenMailConfiguration.aConfig().withDisabledAuthentication());
    server.start();
    var users = server.getUserManager();
    var delivery = users.getMessageDeliveryHandler();
    users.setMessageDeliveryHandler(
        (message, recipient) -> {
          save(message.getMessage(), inbox.resolve(recipient.getEmail().replace('/', '_')));
          return delivery.handle(message, recipient);
        });
  }

  private static void save(MimeMessage message, Path folder) throws MessagingException {
    try {
      Path part = Files.createTempFile(Path.of("tmp"), "", ".part");
      try (OutputStream out = Files.newOutputStream(part)) {
        message.writeTo(out);
      }
      String name = System.currentTimeMillis() + "-" + UUID.randomUUID() + ".eml";
      Files.move(part, Files.createDirectories(folder).resolve(name));
    } catch (IOException e) {
      throw new MessagingException("Cannot save a mail in " + folder, e);
    }
  }
}
