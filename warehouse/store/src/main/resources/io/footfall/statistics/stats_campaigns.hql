-- Visits by campaign.
-- @column site      TEXT   The site.
-- @column campaign  TEXT   The campaign.
-- @column visits    BIGINT Visits.
-- @column pageviews BIGINT Page views.
-- @column bounces   BIGINT Visits of one page view.
SELECT day, site, campaign,
       count(*) AS visits,
       sum(pageviews) AS pageviews,
       sum(CASE WHEN pageviews = 1 THEN 1 ELSE 0 END) AS bounces
FROM visits
WHERE day IN (${days}) AND campaign IS NOT NULL
GROUP BY day, site, campaign
