-- Visits by their first page.
-- @column site    TEXT   The site.
-- @column path    TEXT   The page.
-- @column visits  BIGINT Visits.
-- @column bounces BIGINT Visits of one page view.
SELECT day, site, entry_path AS path,
       count(*) AS visits,
       sum(CASE WHEN pageviews = 1 THEN 1 ELSE 0 END) AS bounces
FROM visits
WHERE day IN (${days})
GROUP BY day, site, entry_path
