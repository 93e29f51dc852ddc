-- Hits with a status of 400 or more, by page. A person's 404 or 410 also names the page with the link.
-- @column site          TEXT   The site.
-- @column status        INT    The response status.
-- @column path          TEXT   The page.
-- @column referrer_host TEXT   The host of the page with the link, without `www.`; else NULL.
-- @column referrer_path TEXT   That page: its path and the parameters that choose content; else NULL.
-- @column hits          BIGINT Hits, bots included.
-- @column bot_hits      BIGINT Hits by bots, declared or by behaviour.
WITH failed AS (
  SELECT day, site, status,
         CASE WHEN page_query IS NULL THEN path ELSE concat(path, '?', page_query) END AS path,
         CASE WHEN bot OR bot_id IS NOT NULL THEN 1 ELSE 0 END AS by_bot,
         CASE WHEN status IN (404, 410) AND referrer IS NOT NULL AND NOT bot AND bot_id IS NULL
              THEN concat(referrer, '#') ELSE '' END AS link
  FROM hits
  LEFT JOIN (
    SELECT day AS bot_day, visitor_id AS bot_id
    FROM visitor_days
    WHERE day IN (${days}) AND bot_rule IS NOT NULL
  ) b ON bot_day = day AND bot_id = visitor_id
  WHERE day IN (${days}) AND status >= 400 AND path IS NOT NULL
),
counted AS (
  SELECT day, site, status, path, link, count(*) AS hits, sum(by_bot) AS bot_hits
  FROM failed
  GROUP BY day, site, status, path, link
),
-- Logins, path parameters, queries and fragments may hold tokens, and go no further than this.
parted AS (
  SELECT day, site, status, path, hits, bot_hits,
         lower(regexp_extract(link,
           '^[A-Za-z-]+://(?:[^/?#]*@)?(?:[Ww]{3}[.])?([A-Za-z0-9._-]+)(?::[0-9]*)?[/?#]', 1)) AS link_host,
         regexp_replace(
           regexp_replace(concat('/', regexp_extract(link, '^[^/]*//[^/?#]*/([^?#;]*)', 1)),
             ${session_ids}, '/'),
           ${from_session_parameter}, '') AS link_path,
         concat('&', regexp_extract(link, '^[^?#]*[?]([^#]*)', 1)) AS link_query
  FROM counted
),
linked AS (
  SELECT day, site, status, path, hits, bot_hits,
         CASE WHEN link_host <> '' THEN link_host END AS referrer_host,
         CASE WHEN link_host = '' THEN NULL
              WHEN ${page_parameters} = '' THEN link_path
              ELSE concat(link_path, '?', substr(${page_parameters}, 2))
         END AS referrer_path
  FROM parted
)
SELECT day, site, status, path, referrer_host, referrer_path,
       sum(hits) AS hits,
       sum(bot_hits) AS bot_hits
FROM linked
GROUP BY day, site, status, path, referrer_host, referrer_path
