package io.footfall.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.security.sasl.AuthenticationException;
import org.apache.hive.service.auth.PasswdAuthenticationProvider;

/** Lets everyone in but the user {@code guarded}, who needs a password so that logins can fail. */
public final class GuardedUser implements PasswdAuthenticationProvider {
  @Override
  public void Authenticate(String user, String password) throws AuthenticationException {
    if (user.equals("guarded") && !password.equals(expectedPassword())) {
      throw new AuthenticationException("Wrong password for " + user);
    }
  }

  private static String expectedPassword() throws AuthenticationException {
    try {
      return Files.readString(Path.of(System.getenv("FOOTFALL_STACK"), "hive-password")).strip();
    } catch (IOException e) {
      throw new AuthenticationException("Cannot read the password file", e);
    }
  }
}
