-- Visits by their last page.
-- @column site   TEXT   The site.
-- @column path   TEXT   The page.
-- @column visits BIGINT Visits.
SELECT day, site, exit_path AS path,
       count(*) AS visits
FROM visits
WHERE day IN (${days})
GROUP BY day, site, exit_path
