package io.footfall.cli;

import java.util.Locale;
import java.util.regex.Pattern;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Prints the completion script for Bash and Zsh, which a package carries. */
public final class Completion {
  /** picocli lists the constants' names, and the shell matches what is typed by case. */
  private static final Pattern ENUM_VALUES = Pattern.compile("_args=\\([A-Z\" ]+\\)");

  private Completion() {}

  public static void main(String[] arguments) {
    System.out.print(script());
  }

  static String script() {
    String script =
        AutoComplete.bash("footfall", new CommandLine(new Footfall(Console.ofProcess())));
    return ENUM_VALUES
        .matcher(script)
        .replaceAll(values -> values.group().toLowerCase(Locale.ROOT));
  }
}
