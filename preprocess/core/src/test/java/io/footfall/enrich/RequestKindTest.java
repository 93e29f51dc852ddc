package io.footfall.enrich;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.footfall.Logs;
import io.footfall.Tables;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestKindTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          page     | / // /a /a/ /a.html /index.php /Default.aspx /a.jsp;jsessionid=1.css /v1.2/notes
          page     | /tags/node.js/ /tags/.net /feedback /rss-explained /apiary /administration
          page     | /api/index.html /docs/api/ /health/sleep /~ann /users/ann.lee /%E6%97%A5 /sitemap/
          page     | /?p=12 /a?file=b.css /a?format=print /a?newsfeed=1 /?s=feed /a?type=shoes
          asset    | /site.CSS?v=7 /a.js /a.js.map /favicon.ico /f.woff2 /a.css;jsessionid=1 /a.jfif
          asset    | /wp-content/uploads/a.png /wp-includes/js/a.js /w/load.php?modules=a /a.css?feed=1
          asset    | /theme.less /film.srt /model.glb /tiles/1/2/3.pbf
          asset    | /app/javax.faces.resource/theme.css.xhtml /jakarta.faces.resource/faces.js.jsf
          asset    | /bundles/jquery?v=0123456789abcdefghijklmnopqrstuvwxyzABCDE-_1
          page     | /bundles/summer /watch?v=0123456789a
          machine  | /signalr/negotiate /_blazor?id=7
          download | /guide.pdf /a.tar.gz /a.ZIP /talk.mp4 /setup.exe /notes.txt /wp-content/a.pdf
          download | /film.mpg /film.ogv /song.aac /walk.gpx /book.azw3 /a.iso.sha256 /rows.parquet
          feed     | /feed /feed/ /a/feed/ /feed/atom/ /rss.xml /a.atom /blog/index.xml /feeds/posts
          feed     | /?feed=rss2 /index.php?format=feed&type=rss /a?alt=RSS /rss2.xml
          machine  | /robots.txt /sitemap.xml /sitemap.xml.gz /sitemap.txt /manifest.json /healthz
          machine  | /.env /.git/config /.well-known/acme-challenge/a /app/.env /app/.git/HEAD
          machine  | /api/users /graphql /admin/ //xmlrpc.php /wp-login.php /wp-cron.php?doing_wp_cron=1
          machine  | /wp-admin/ /blog/wp-admin /blog/wp-admin/ /blog/wp-json/ /blog/wp-includes/a.php
          machine  | /blog/wp-admin/edit.php /wp-content/plugins/a/readme.html /app/.DS_Store
          machine  | /?rest_route=/a /?wc-ajax=a /a?format=json /?p=1&preview=true /?wordfence_lh=1
          other    | * example.com:443
          """)
  void judgesByPathAndQuery(String kind, String targets) throws IOException {
    String[] lines =
        Splitter.on(' ')
            .splitToStream(targets)
            .map(target -> Logs.view(0, target, "-"))
            .toArray(String[]::new);
    assertThat(Logs.hits("", lines))
        .hasSameSizeAs(lines)
        .extracting(hit -> Tables.show(hit, "kind", "path", "query"))
        .allMatch(shown -> shown.startsWith(kind + " "));
  }
}
