-- Hits with a status of 400 or more, by page.
-- @column site     TEXT   The site.
-- @column status   INT    The response status.
-- @column path     TEXT   The page.
-- @column hits     BIGINT Hits, bots included.
-- @column bot_hits BIGINT Hits by declared bots.
SELECT day, site, status,
       CASE WHEN page_query IS NULL THEN path ELSE concat(path, '?', page_query) END AS path,
       count(*) AS hits,
       sum(CASE WHEN bot THEN 1 ELSE 0 END) AS bot_hits
FROM hits
WHERE day IN (${days}) AND status >= 400 AND path IS NOT NULL
GROUP BY day, site, status, hits.path, page_query
