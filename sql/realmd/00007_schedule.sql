-- Commands that are to run later. `due` is in Unix seconds, and `cron` is empty for one that runs once.
-- `account_id` is 0 for the console.

CREATE TABLE IF NOT EXISTS `admin_schedule` (
    `id`         BIGINT NOT NULL AUTO_INCREMENT,
    `realm_id`   INT UNSIGNED NOT NULL,
    `line`       TEXT NOT NULL,
    `cron`       VARCHAR(100) NOT NULL,
    `due`        BIGINT NOT NULL,
    `door`       VARCHAR(16) NOT NULL,
    `account_id` INT UNSIGNED NOT NULL,
    `account`    VARCHAR(64) NOT NULL,
    `key_id`     VARCHAR(32) NOT NULL,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;
