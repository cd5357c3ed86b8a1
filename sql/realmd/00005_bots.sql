-- Webhooks, and links between accounts and ids elsewhere. Times are Unix seconds.

-- `delivered` is the id of the last event that the webhook is done with.
CREATE TABLE IF NOT EXISTS `admin_webhook` (
    `id`         VARCHAR(32) NOT NULL,
    `realm_id`   INT UNSIGNED NOT NULL,
    `url`        TEXT NOT NULL,
    `format`     VARCHAR(16) NOT NULL,
    `types`      TEXT NOT NULL,
    `secret`     VARCHAR(64) NOT NULL,
    `created`    BIGINT NOT NULL,
    `created_by` VARCHAR(64) NOT NULL,
    `delivered`  BIGINT NOT NULL,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

-- A link counts only while an account has both this id and this name.
CREATE TABLE IF NOT EXISTS `account_link` (
    `outside_id` VARCHAR(128) COLLATE utf8mb4_bin NOT NULL,
    `account_id` INT UNSIGNED NOT NULL,
    `account`    VARCHAR(64) NOT NULL,
    `linked`     BIGINT NOT NULL,
    PRIMARY KEY (`outside_id`),
    KEY `link_by_account` (`account_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

-- The one code that an outside id is waiting on, as its SHA-256.
CREATE TABLE IF NOT EXISTS `account_link_code` (
    `outside_id` VARCHAR(128) COLLATE utf8mb4_bin NOT NULL,
    `digest`     VARCHAR(64) NOT NULL,
    `expires`    BIGINT NOT NULL,
    PRIMARY KEY (`outside_id`),
    UNIQUE KEY `link_code_by_digest` (`digest`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;
