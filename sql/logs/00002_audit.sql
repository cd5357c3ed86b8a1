-- The audit trail: a row for each invocation on an admin door. docs/audit.md describes the columns.
-- Each realm has its own range of ids, so no index needs realm_id. Every index ends in the door, the
-- outcome and the id: a filtered page is then a few short scans, however its conditions combine.

CREATE TABLE IF NOT EXISTS `admin_audit` (
    `id`           BIGINT NOT NULL,
    `time`         DATETIME(6) NOT NULL,
    `realm_id`     INT UNSIGNED NOT NULL,
    `interface`    VARCHAR(8) NOT NULL,
    `account`      VARCHAR(128) NOT NULL DEFAULT '',
    `address`      VARCHAR(64) NOT NULL DEFAULT '',
    `on_behalf_of` VARCHAR(255) NOT NULL DEFAULT '',
    `key_id`       VARCHAR(64) NOT NULL DEFAULT '',
    `command`      VARCHAR(128) NOT NULL DEFAULT '',
    `line`         TEXT NOT NULL,
    `target`       VARCHAR(128) NOT NULL DEFAULT '',
    `outcome`      VARCHAR(12) NOT NULL,
    `message`      TEXT NOT NULL,
    `changes`      TEXT NULL,
    `duration_us`  BIGINT NOT NULL DEFAULT 0,
    `intent_hash`  VARCHAR(32) NOT NULL DEFAULT '',
    `outcome_hash` VARCHAR(32) NOT NULL DEFAULT '',
    PRIMARY KEY (`id`),
    KEY `audit_by_door` (`interface`, `outcome`, `id`),
    KEY `audit_by_account` (`account`, `interface`, `outcome`, `id`),
    KEY `audit_by_command` (`command`, `interface`, `outcome`, `id`),
    KEY `audit_by_account_command` (`account`, `command`, `interface`, `outcome`, `id`),
    KEY `audit_by_target` (`target`, `interface`, `outcome`, `id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;
