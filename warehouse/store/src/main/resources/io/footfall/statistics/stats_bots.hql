-- Hits by declared bots.
-- @column site     TEXT   The site.
-- @column bot_name TEXT   The bot's name.
-- @column hits     BIGINT Hits, bots included.
-- @column bytes    BIGINT Bandwidth.
SELECT day, site, bot_name,
       count(*) AS hits,
       sum(bytes) AS bytes
FROM hits
WHERE day IN (${days}) AND bot
GROUP BY day, site, bot_name
