-- The events that streams and webhooks deliver. `time` is Unix microseconds, and `data` is JSON.
-- A realm's oldest row has an empty `type` once older events have been removed: it marks how far.

CREATE TABLE IF NOT EXISTS `admin_event` (
    `realm_id` INT UNSIGNED NOT NULL,
    `id`       BIGINT NOT NULL,
    `time`     BIGINT NOT NULL,
    `type`     VARCHAR(64) NOT NULL,
    `data`     MEDIUMTEXT NOT NULL,
    PRIMARY KEY (`realm_id`, `id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;
