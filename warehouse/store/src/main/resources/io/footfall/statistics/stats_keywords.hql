-- Visits by what was searched for.
-- @column site      TEXT   The site.
-- @column keyword   TEXT   The search words.
-- @column visits    BIGINT Visits.
-- @column pageviews BIGINT Page views.
-- @column bounces   BIGINT Visits of one page view.
SELECT day, site, keyword,
       count(*) AS visits,
       sum(pageviews) AS pageviews,
       sum(CASE WHEN pageviews = 1 THEN 1 ELSE 0 END) AS bounces
FROM visits
WHERE day IN (${days}) AND keyword IS NOT NULL
GROUP BY day, site, keyword
