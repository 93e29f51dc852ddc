package io.footfall.pdf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import net.sf.jasperreports.engine.JRException;
import net.sf.jasperreports.engine.JasperCompileManager;

/** Compiles the report templates during the build, since that takes seconds. */
public final class CompileTemplates {
  private CompileTemplates() {}

  /** Takes the folder of the templates and the folder for the results. */
  public static void main(String[] folders) throws IOException, JRException {
    Path target = Files.createDirectories(Path.of(folders[1]));
    System.setProperty("net.sf.jasperreports.compiler.temp.dir", target.toString());
    try (Stream<Path> templates = Files.list(Path.of(folders[0]))) {
      for (Path template : templates.toList()) {
        String name = template.getFileName().toString().replace(".jrxml", ".jasper");
        JasperCompileManager.compileReportToFile(
            template.toString(), target.resolve(name).toString());
      }
    }
  }
}
