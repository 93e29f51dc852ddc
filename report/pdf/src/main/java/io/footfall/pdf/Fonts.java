package io.footfall.pdf;

import static java.util.Objects.requireNonNullElse;

import com.google.common.xml.XmlEscapers;
import io.footfall.net.PercentEncoding;
import java.awt.Font;
import java.util.List;
import java.util.Locale;
import net.sf.jasperreports.engine.DefaultJasperReportsContext;
import net.sf.jasperreports.engine.fonts.FontUtil;
import org.jspecify.annotations.Nullable;

/** The bundled fonts. The large ones for East Asia are loaded only for a text that needs them. */
final class Fonts {
  static final String MAIN = "Noto Sans";

  private static final List<String> FAMILIES = List.of(MAIN, "Noto Sans SC", "Noto Sans KR");

  private Fonts() {}

  static Font font(String family, float size) {
    return FontUtil.getInstance(DefaultJasperReportsContext.getInstance())
        .getAwtFontFromBundles(family, Font.PLAIN, size, Locale.US, false);
  }

  /**
   * A text in JasperReports' styled markup, each character in the first font that has it. One that
   * no font has would vanish, so it is percent-encoded. Markup in the text stays text.
   */
  static String styled(String text) {
    StringBuilder markup = new StringBuilder();
    String open = MAIN;
    for (int codePoint : text.codePoints().toArray()) {
      String character = Character.toString(codePoint);
      String family = familyOf(codePoint);
      String wanted = requireNonNullElse(family, MAIN);
      if (!wanted.equals(open)) {
        markup.append(open.equals(MAIN) ? "" : "</style>");
        markup.append(wanted.equals(MAIN) ? "" : "<style fontName=\"" + wanted + "\">");
        open = wanted;
      }
      markup.append(
          family == null
              ? PercentEncoding.encode(character)
              : XmlEscapers.xmlContentEscaper().escape(character));
    }
    return markup.append(open.equals(MAIN) ? "" : "</style>").toString();
  }

  private static @Nullable String familyOf(int codePoint) {
    if (codePoint >= ' ' && codePoint <= '~') {
      return MAIN;
    }
    return FAMILIES.stream()
        .filter(family -> font(family, 1).canDisplay(codePoint))
        .findFirst()
        .orElse(null);
  }
}
