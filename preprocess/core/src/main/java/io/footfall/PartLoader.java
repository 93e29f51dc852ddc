package io.footfall;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/** Shows a part Java, Footfall's own classes and the part's jars, and none of our libraries. */
final class PartLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  PartLoader(List<Path> jars) {
    super(jars.stream().map(PartLoader::url).toArray(URL[]::new), getPlatformClassLoader());
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    ClassLoader program = PartLoader.class.getClassLoader();
    boolean shared =
        name.startsWith("io.footfall.")
            && program.getResource(name.replace('.', '/') + ".class") != null;
    return shared ? program.loadClass(name) : super.findClass(name);
  }

  private static URL url(Path jar) {
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
