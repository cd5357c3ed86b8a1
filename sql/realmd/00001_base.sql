-- The realmd database: accounts, bans and the realm list.
-- Names, types, keys and defaults are those of VMaNGOS, so that its data and its tools fit.

CREATE TABLE IF NOT EXISTS `account` (
    `id`            INT UNSIGNED NOT NULL AUTO_INCREMENT,
    `username`      VARCHAR(32) NOT NULL,
    `gmlevel`       TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `sessionkey`    LONGTEXT NULL,
    `v`             LONGTEXT NULL,
    `s`             LONGTEXT NULL,
    `token_key`     VARCHAR(100) NOT NULL DEFAULT '',
    `email`         TEXT NULL,
    `joindate`      TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    `last_ip`       VARCHAR(30) NOT NULL DEFAULT '0.0.0.0',
    `failed_logins` INT UNSIGNED NOT NULL DEFAULT 0,
    `locked`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `lock_country`  VARCHAR(2) NOT NULL DEFAULT '00',
    `last_login`    TIMESTAMP NULL,
    `online`        TINYINT NOT NULL DEFAULT 0,
    `expansion`     TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `mutetime`      BIGINT NOT NULL DEFAULT 0,
    `locale`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `os`            VARCHAR(4) NOT NULL DEFAULT '',
    `platform`      VARCHAR(4) NOT NULL DEFAULT '',
    `current_realm` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `flags`         INT UNSIGNED NOT NULL DEFAULT 0,
    `security`      VARCHAR(255) NULL,
    `email_verif`   TINYINT NOT NULL DEFAULT 0,
    `geolock_pin`   INT DEFAULT 0,
    PRIMARY KEY (`id`),
    UNIQUE KEY `idx_username` (`username`),
    KEY `idx_gmlevel` (`gmlevel`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `account_access` (
    `id`      INT UNSIGNED NOT NULL,
    `gmlevel` TINYINT UNSIGNED NOT NULL,
    `RealmID` INT NOT NULL,
    PRIMARY KEY (`id`, `RealmID`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `account_banned` (
    `banid`     BIGINT NOT NULL AUTO_INCREMENT,
    `id`        BIGINT NOT NULL DEFAULT 0,
    `bandate`   BIGINT NOT NULL DEFAULT 0,
    `unbandate` BIGINT NOT NULL DEFAULT 0,
    `bannedby`  VARCHAR(50) NOT NULL,
    `banreason` VARCHAR(255) NOT NULL,
    `active`    TINYINT NOT NULL DEFAULT 1,
    `realm`     TINYINT NOT NULL DEFAULT 1,
    `gmlevel`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`, `bandate`),
    UNIQUE KEY `banid` (`banid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `allowed_clients` (
    `major_version`  TINYINT UNSIGNED NOT NULL,
    `minor_version`  TINYINT UNSIGNED NOT NULL,
    `bugfix_version` TINYINT UNSIGNED NOT NULL,
    `hotfix_version` CHAR(1) NOT NULL,
    `build`          MEDIUMINT UNSIGNED NOT NULL,
    `os`             CHAR(50) NOT NULL,
    `platform`       CHAR(50) NOT NULL,
    `integrity_hash` VARCHAR(40) NOT NULL DEFAULT ''
) ENGINE=InnoDB COLLATE=utf8mb4_bin;

CREATE TABLE IF NOT EXISTS `geoip` (
    `network_start_integer`          INT NULL,
    `network_last_integer`           INT NULL,
    `geoname_id`                     TEXT NULL,
    `registered_country_geoname_id`  TEXT NULL,
    `represented_country_geoname_id` TEXT NULL,
    `is_anonymous_proxy`             INT NULL,
    `is_satellite_provider`          INT NULL,
    `postal_code`                    TEXT NULL,
    `latitude`                       DOUBLE NULL,
    `longitude`                      DOUBLE NULL,
    `accuracy_radius`                INT NULL,
    KEY `ip_start` (`network_start_integer`),
    KEY `ip_end` (`network_last_integer`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `ip2nation` (
    `ip`      INT UNSIGNED NOT NULL DEFAULT 0,
    `country` CHAR(2) NOT NULL DEFAULT '',
    KEY `ip` (`ip`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `ip2nationcountries` (
    `code`        VARCHAR(4) NOT NULL DEFAULT '',
    `iso_code_2`  VARCHAR(2) NOT NULL DEFAULT '',
    `iso_code_3`  VARCHAR(3) DEFAULT '',
    `iso_country` VARCHAR(255) NOT NULL DEFAULT '',
    `country`     VARCHAR(255) NOT NULL DEFAULT '',
    `lat`         FLOAT NOT NULL DEFAULT 0,
    `lon`         FLOAT NOT NULL DEFAULT 0,
    PRIMARY KEY (`code`),
    KEY `code` (`code`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `ip_banned` (
    `ip`        VARCHAR(32) NOT NULL DEFAULT '0.0.0.0',
    `bandate`   INT NOT NULL,
    `unbandate` INT NOT NULL,
    `bannedby`  VARCHAR(50) NOT NULL DEFAULT '[Console]',
    `banreason` VARCHAR(50) NOT NULL DEFAULT 'no reason',
    PRIMARY KEY (`ip`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `migrations` (
    `id` VARCHAR(255) NOT NULL,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `rbac_account_permissions` (
    `account_id`    INT NOT NULL,
    `permission_id` INT NOT NULL,
    `granted`       TINYINT UNSIGNED NOT NULL DEFAULT 1,
    PRIMARY KEY (`account_id`, `permission_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `rbac_command_permissions` (
    `command`       VARCHAR(128) NOT NULL,
    `permission_id` INT UNSIGNED NOT NULL,
    PRIMARY KEY (`command`, `permission_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_bin;

CREATE TABLE IF NOT EXISTS `rbac_permissions` (
    `id`   INT UNSIGNED NOT NULL,
    `name` VARCHAR(64) NOT NULL,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `realmcharacters` (
    `realmid`  INT UNSIGNED NOT NULL DEFAULT 0,
    `acctid`   BIGINT UNSIGNED NOT NULL,
    `numchars` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`realmid`, `acctid`),
    KEY `acctid` (`acctid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `realmlist` (
    `id`                   INT UNSIGNED NOT NULL AUTO_INCREMENT,
    `name`                 VARCHAR(32) NOT NULL DEFAULT '',
    `address`              VARCHAR(32) NOT NULL DEFAULT '127.0.0.1',
    `localAddress`         VARCHAR(255) NOT NULL DEFAULT '127.0.0.1',
    `localSubnetMask`      VARCHAR(255) NOT NULL DEFAULT '255.255.255.0',
    `port`                 INT NOT NULL DEFAULT 8085,
    `icon`                 TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `realmflags`           TINYINT UNSIGNED NOT NULL DEFAULT 2,
    `timezone`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `allowedSecurityLevel` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `population`           FLOAT UNSIGNED NOT NULL DEFAULT 0,
    `gamebuild_min`        INT UNSIGNED NOT NULL DEFAULT 0,
    `gamebuild_max`        INT UNSIGNED NOT NULL DEFAULT 0,
    `flag`                 TINYINT UNSIGNED NOT NULL DEFAULT 2,
    `realmbuilds`          VARCHAR(64) NOT NULL DEFAULT '',
    PRIMARY KEY (`id`),
    UNIQUE KEY `idx_name` (`name`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `uptime` (
    `realmid`       INT UNSIGNED NOT NULL,
    `starttime`     BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `startstring`   VARCHAR(64) NOT NULL DEFAULT '',
    `uptime`        BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `onlineplayers` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `maxplayers`    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `revision`      VARCHAR(255) NOT NULL DEFAULT 'VMangos',
    PRIMARY KEY (`realmid`, `starttime`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

-- Castellan's own: each running writer's latest commit, which tells it whether a commit whose
-- answer was lost has landed.
CREATE TABLE IF NOT EXISTS `castellan_writer` (
    `id`       BIGINT NOT NULL,
    `sequence` BIGINT NOT NULL,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB;
