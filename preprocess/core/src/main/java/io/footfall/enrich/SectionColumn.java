package io.footfall.enrich;

import io.footfall.batch.Batch;
import io.footfall.batch.NumberDictionary;
import io.footfall.batch.TextColumn;
import io.footfall.net.Queries;
import io.footfall.settings.AnalysisSettings.Sections;
import io.footfall.table.Hits;
import java.util.ArrayList;
import java.util.List;

/** Gives each hit the section of its page, which is looked for once for each distinct page. */
final class SectionColumn {
  private SectionColumn() {}

  static void fill(Batch hits, Sections sections) {
    TextColumn path = hits.text(Hits.PATH);
    TextColumn pageQuery = hits.text(Hits.PAGE_QUERY);
    TextColumn section = hits.text(Hits.SECTION);
    section.clear();
    if (sections.isEmpty()) {
      section.addNulls(path.size());
      return;
    }
    NumberDictionary pages = new NumberDictionary();
    List<Integer> sectionOfPage = new ArrayList<>();
    for (int row = 0; row < path.size(); row++) {
      int page =
          pages.intern((long) path.codes()[row] << Integer.SIZE | pageQuery.codes()[row]) - 1;
      if (page == sectionOfPage.size()) {
        String text = path.text(row);
        String name =
            text == null ? null : sections.of(Queries.appendTo(text, pageQuery.text(row)));
        sectionOfPage.add(section.dictionary().intern(name));
      }
      section.addCode(sectionOfPage.get(page));
    }
  }
}
