-- The characters database: characters and all that they own.
-- Names, types, keys and defaults are those of VMaNGOS, so that its data and its tools fit.

CREATE TABLE IF NOT EXISTS `account_data` (
    `account` INT UNSIGNED NOT NULL DEFAULT 0,
    `type`    INT UNSIGNED NOT NULL DEFAULT 0,
    `time`    BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `data`    LONGBLOB NOT NULL,
    PRIMARY KEY (`account`, `type`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `auction` (
    `id`           INT UNSIGNED NOT NULL DEFAULT 0,
    `house_id`     INT UNSIGNED NOT NULL DEFAULT 0,
    `item_guid`    INT UNSIGNED NOT NULL DEFAULT 0,
    `item_id`      INT UNSIGNED NOT NULL DEFAULT 0,
    `seller_guid`  INT UNSIGNED NOT NULL DEFAULT 0,
    `buyout_price` INT NOT NULL DEFAULT 0,
    `expire_time`  BIGINT NOT NULL DEFAULT 0,
    `buyer_guid`   INT UNSIGNED NOT NULL DEFAULT 0,
    `last_bid`     INT NOT NULL DEFAULT 0,
    `start_bid`    INT NOT NULL DEFAULT 0,
    `deposit`      INT NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`),
    UNIQUE KEY `key_item_guid` (`item_guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_account_data` (
    `guid` INT UNSIGNED NOT NULL DEFAULT 0,
    `type` INT UNSIGNED NOT NULL DEFAULT 0,
    `time` BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `data` LONGBLOB NOT NULL,
    PRIMARY KEY (`guid`, `type`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_action` (
    `guid`   INT UNSIGNED NOT NULL DEFAULT 0,
    `button` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `action` INT UNSIGNED NOT NULL DEFAULT 0,
    `type`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `button`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_aura` (
    `guid`              INT UNSIGNED NOT NULL DEFAULT 0,
    `caster_guid`       BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `item_guid`         INT UNSIGNED NOT NULL DEFAULT 0,
    `spell`             INT UNSIGNED NOT NULL DEFAULT 0,
    `stacks`            INT UNSIGNED NOT NULL DEFAULT 1,
    `charges`           INT UNSIGNED NOT NULL DEFAULT 0,
    `base_points0`      FLOAT NOT NULL DEFAULT 0,
    `base_points1`      FLOAT NOT NULL DEFAULT 0,
    `base_points2`      FLOAT NOT NULL DEFAULT 0,
    `periodic_time0`    INT UNSIGNED NOT NULL DEFAULT 0,
    `periodic_time1`    INT UNSIGNED NOT NULL DEFAULT 0,
    `periodic_time2`    INT UNSIGNED NOT NULL DEFAULT 0,
    `max_duration`      INT NOT NULL DEFAULT 0,
    `duration`          INT NOT NULL DEFAULT 0,
    `effect_index_mask` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `caster_guid`, `item_guid`, `spell`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_battleground_data` (
    `guid`        INT UNSIGNED NOT NULL DEFAULT 0,
    `instance_id` INT UNSIGNED NOT NULL DEFAULT 0,
    `team`        INT UNSIGNED NOT NULL DEFAULT 0,
    `join_x`      FLOAT NOT NULL DEFAULT 0,
    `join_y`      FLOAT NOT NULL DEFAULT 0,
    `join_z`      FLOAT NOT NULL DEFAULT 0,
    `join_o`      FLOAT NOT NULL DEFAULT 0,
    `join_map`    INT NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_deleted_items` (
    `id`          INT UNSIGNED NOT NULL AUTO_INCREMENT,
    `player_guid` INT UNSIGNED NOT NULL DEFAULT 0,
    `item_id`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `stack_count` MEDIUMINT UNSIGNED NOT NULL DEFAULT 1,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_duplicate_account` (
    `account` INT NULL
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_forgotten_skills` (
    `guid`  INT UNSIGNED NOT NULL,
    `skill` MEDIUMINT UNSIGNED NOT NULL,
    `value` MEDIUMINT UNSIGNED NOT NULL,
    PRIMARY KEY (`guid`, `skill`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_gifts` (
    `guid`      INT UNSIGNED NOT NULL DEFAULT 0,
    `item_guid` INT UNSIGNED NOT NULL DEFAULT 0,
    `item_id`   INT UNSIGNED NOT NULL DEFAULT 0,
    `flags`     INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`item_guid`),
    KEY `idx_guid` (`guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_homebind` (
    `guid`       INT UNSIGNED NOT NULL DEFAULT 0,
    `map`        INT UNSIGNED NOT NULL DEFAULT 0,
    `zone`       INT UNSIGNED NOT NULL DEFAULT 0,
    `position_x` FLOAT NOT NULL DEFAULT 0,
    `position_y` FLOAT NOT NULL DEFAULT 0,
    `position_z` FLOAT NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_honor_cp` (
    `guid`        INT UNSIGNED NOT NULL DEFAULT 0,
    `victim_type` TINYINT UNSIGNED NOT NULL DEFAULT 4,
    `victim_id`   INT UNSIGNED NOT NULL DEFAULT 0,
    `cp`          FLOAT NOT NULL DEFAULT 0,
    `date`        INT UNSIGNED NOT NULL DEFAULT 0,
    `type`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    KEY `idx_guid` (`guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_instance` (
    `guid`      INT UNSIGNED NOT NULL DEFAULT 0,
    `instance`  INT UNSIGNED NOT NULL DEFAULT 0,
    `permanent` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `instance`),
    KEY `idx_instance` (`instance`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_inventory` (
    `guid`      INT UNSIGNED NOT NULL DEFAULT 0,
    `bag`       INT UNSIGNED NOT NULL DEFAULT 0,
    `slot`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `item_guid` INT UNSIGNED NOT NULL DEFAULT 0,
    `item_id`   INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`item_guid`),
    KEY `idx_guid` (`guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_pet` (
    `id`                 INT UNSIGNED NOT NULL DEFAULT 0,
    `entry`              INT UNSIGNED NOT NULL DEFAULT 0,
    `owner_guid`         INT UNSIGNED NOT NULL DEFAULT 0,
    `display_id`         INT UNSIGNED DEFAULT 0,
    `created_by_spell`   INT UNSIGNED NOT NULL DEFAULT 0,
    `pet_type`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `level`              INT UNSIGNED NOT NULL DEFAULT 1,
    `xp`                 INT UNSIGNED NOT NULL DEFAULT 0,
    `react_state`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `loyalty_points`     INT NOT NULL DEFAULT 0,
    `loyalty`            INT UNSIGNED NOT NULL DEFAULT 0,
    `training_points`    INT NOT NULL DEFAULT 0,
    `name`               VARCHAR(100) DEFAULT 'Pet',
    `renamed`            TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `slot`               INT UNSIGNED NOT NULL DEFAULT 0,
    `current_health`     INT UNSIGNED NOT NULL DEFAULT 1,
    `current_mana`       INT UNSIGNED NOT NULL DEFAULT 0,
    `current_happiness`  INT UNSIGNED NOT NULL DEFAULT 0,
    `save_time`          BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `reset_talents_cost` INT UNSIGNED NOT NULL DEFAULT 0,
    `reset_talents_time` BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `action_bar_data`    LONGTEXT NULL,
    `teach_spell_data`   LONGTEXT NULL,
    PRIMARY KEY (`id`),
    KEY `idx_owner` (`owner_guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_queststatus` (
    `guid`          INT UNSIGNED NOT NULL DEFAULT 0,
    `quest`         INT UNSIGNED NOT NULL DEFAULT 0,
    `status`        INT UNSIGNED NOT NULL DEFAULT 0,
    `rewarded`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `explored`      TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `timer`         BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `mob_count1`    INT UNSIGNED NOT NULL DEFAULT 0,
    `mob_count2`    INT UNSIGNED NOT NULL DEFAULT 0,
    `mob_count3`    INT UNSIGNED NOT NULL DEFAULT 0,
    `mob_count4`    INT UNSIGNED NOT NULL DEFAULT 0,
    `item_count1`   INT UNSIGNED NOT NULL DEFAULT 0,
    `item_count2`   INT UNSIGNED NOT NULL DEFAULT 0,
    `item_count3`   INT UNSIGNED NOT NULL DEFAULT 0,
    `item_count4`   INT UNSIGNED NOT NULL DEFAULT 0,
    `reward_choice` INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `quest`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_reputation` (
    `guid`     INT UNSIGNED NOT NULL DEFAULT 0,
    `faction`  INT UNSIGNED NOT NULL DEFAULT 0,
    `standing` INT NOT NULL DEFAULT 0,
    `flags`    INT NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `faction`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_skills` (
    `guid`  INT UNSIGNED NOT NULL,
    `skill` MEDIUMINT UNSIGNED NOT NULL,
    `value` MEDIUMINT UNSIGNED NOT NULL,
    `max`   MEDIUMINT UNSIGNED NOT NULL,
    PRIMARY KEY (`guid`, `skill`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_social` (
    `guid`   INT UNSIGNED NOT NULL DEFAULT 0,
    `friend` INT UNSIGNED NOT NULL DEFAULT 0,
    `flags`  TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `friend`, `flags`),
    KEY `idx_guid` (`guid`),
    KEY `idx_friend` (`friend`),
    KEY `idx_guid_flags` (`guid`, `flags`),
    KEY `idx_friend_flags` (`friend`, `flags`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_spell` (
    `guid`     INT UNSIGNED NOT NULL DEFAULT 0,
    `spell`    INT UNSIGNED NOT NULL DEFAULT 0,
    `active`   TINYINT UNSIGNED NOT NULL DEFAULT 1,
    `disabled` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `spell`),
    KEY `idx_spell` (`spell`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_spell_cooldown` (
    `guid`                 INT UNSIGNED NOT NULL DEFAULT 0,
    `spell`                INT UNSIGNED NOT NULL DEFAULT 0,
    `spell_expire_time`    BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `category`             INT UNSIGNED NOT NULL DEFAULT 0,
    `category_expire_time` BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `item_id`              INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `spell`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_stats` (
    `guid`                INT UNSIGNED NOT NULL DEFAULT 0,
    `max_health`          INT UNSIGNED NOT NULL DEFAULT 0,
    `max_power1`          INT UNSIGNED NOT NULL DEFAULT 0,
    `max_power2`          INT UNSIGNED NOT NULL DEFAULT 0,
    `max_power3`          INT UNSIGNED NOT NULL DEFAULT 0,
    `max_power4`          INT UNSIGNED NOT NULL DEFAULT 0,
    `max_power5`          INT UNSIGNED NOT NULL DEFAULT 0,
    `max_power6`          INT UNSIGNED NOT NULL DEFAULT 0,
    `max_power7`          INT UNSIGNED NOT NULL DEFAULT 0,
    `strength`            FLOAT NOT NULL DEFAULT 0,
    `agility`             FLOAT NOT NULL DEFAULT 0,
    `stamina`             FLOAT NOT NULL DEFAULT 0,
    `intellect`           FLOAT NOT NULL DEFAULT 0,
    `spirit`              FLOAT NOT NULL DEFAULT 0,
    `armor`               INT NOT NULL DEFAULT 0,
    `holy_res`            INT NOT NULL DEFAULT 0,
    `fire_res`            INT NOT NULL DEFAULT 0,
    `nature_res`          INT NOT NULL DEFAULT 0,
    `frost_res`           INT NOT NULL DEFAULT 0,
    `shadow_res`          INT NOT NULL DEFAULT 0,
    `arcane_res`          INT NOT NULL DEFAULT 0,
    `block_chance`        FLOAT NOT NULL DEFAULT 0,
    `dodge_chance`        FLOAT NOT NULL DEFAULT 0,
    `parry_chance`        FLOAT NOT NULL DEFAULT 0,
    `crit_chance`         FLOAT NOT NULL DEFAULT 0,
    `ranged_crit_chance`  FLOAT NOT NULL DEFAULT 0,
    `spell_crit_chance`   FLOAT NOT NULL DEFAULT 0,
    `attack_power`        INT UNSIGNED NOT NULL DEFAULT 0,
    `ranged_attack_power` INT UNSIGNED NOT NULL DEFAULT 0,
    `spell_damage`        INT UNSIGNED NOT NULL DEFAULT 0,
    `spell_healing`       INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `character_tutorial` (
    `account` BIGINT UNSIGNED NOT NULL AUTO_INCREMENT,
    `tut0`    INT UNSIGNED NOT NULL DEFAULT 0,
    `tut1`    INT UNSIGNED NOT NULL DEFAULT 0,
    `tut2`    INT UNSIGNED NOT NULL DEFAULT 0,
    `tut3`    INT UNSIGNED NOT NULL DEFAULT 0,
    `tut4`    INT UNSIGNED NOT NULL DEFAULT 0,
    `tut5`    INT UNSIGNED NOT NULL DEFAULT 0,
    `tut6`    INT UNSIGNED NOT NULL DEFAULT 0,
    `tut7`    INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`account`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `characters` (
    `guid`                     INT UNSIGNED NOT NULL DEFAULT 0,
    `account`                  INT UNSIGNED NOT NULL DEFAULT 0,
    `name`                     VARCHAR(12) NOT NULL DEFAULT '',
    `race`                     TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `class`                    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `gender`                   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `skin`                     TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `face`                     TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `hair_style`               TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `hair_color`               TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `facial_hair`              TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `level`                    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `xp`                       INT UNSIGNED NOT NULL DEFAULT 0,
    `money`                    INT UNSIGNED NOT NULL DEFAULT 0,
    `player_flags`             INT UNSIGNED NOT NULL DEFAULT 0,
    `zone`                     INT UNSIGNED NOT NULL DEFAULT 0,
    `map`                      INT UNSIGNED NOT NULL DEFAULT 0,
    `instance_id`              INT UNSIGNED NOT NULL DEFAULT 0,
    `position_x`               FLOAT NOT NULL DEFAULT 0,
    `position_y`               FLOAT NOT NULL DEFAULT 0,
    `position_z`               FLOAT NOT NULL DEFAULT 0,
    `orientation`              FLOAT NOT NULL DEFAULT 0,
    `transport_guid`           BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `transport_x`              FLOAT NOT NULL DEFAULT 0,
    `transport_y`              FLOAT NOT NULL DEFAULT 0,
    `transport_z`              FLOAT NOT NULL DEFAULT 0,
    `transport_o`              FLOAT NOT NULL DEFAULT 0,
    `known_taxi_mask`          LONGTEXT NULL,
    `current_taxi_path`        TEXT NULL,
    `online`                   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `played_time_total`        INT UNSIGNED NOT NULL DEFAULT 0,
    `played_time_level`        INT UNSIGNED NOT NULL DEFAULT 0,
    `create_time`              BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `logout_time`              BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `is_logout_resting`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `rest_bonus`               FLOAT NOT NULL DEFAULT 0,
    `reset_talents_multiplier` INT UNSIGNED NOT NULL DEFAULT 0,
    `reset_talents_time`       BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `death_expire_time`        BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `stable_slots`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `bank_bag_slots`           TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `at_login_flags`           INT UNSIGNED NOT NULL DEFAULT 0,
    `extra_flags`              INT UNSIGNED NOT NULL DEFAULT 0,
    `honor_rank_points`        FLOAT NOT NULL DEFAULT 0,
    `honor_highest_rank`       INT UNSIGNED NOT NULL DEFAULT 0,
    `honor_standing`           INT UNSIGNED NOT NULL DEFAULT 0,
    `honor_last_week_hk`       INT UNSIGNED NOT NULL DEFAULT 0,
    `honor_last_week_cp`       FLOAT NOT NULL DEFAULT 0,
    `honor_stored_hk`          INT NOT NULL DEFAULT 0,
    `honor_stored_dk`          INT NOT NULL DEFAULT 0,
    `watched_faction`          INT NOT NULL DEFAULT -1,
    `drunk`                    SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `health`                   INT UNSIGNED NOT NULL DEFAULT 0,
    `power1`                   INT UNSIGNED NOT NULL DEFAULT 0,
    `power2`                   INT UNSIGNED NOT NULL DEFAULT 0,
    `power3`                   INT UNSIGNED NOT NULL DEFAULT 0,
    `power4`                   INT UNSIGNED NOT NULL DEFAULT 0,
    `power5`                   INT UNSIGNED NOT NULL DEFAULT 0,
    `explored_zones`           LONGTEXT NULL,
    `equipment_cache`          LONGTEXT NULL,
    `ammo_id`                  INT UNSIGNED NOT NULL DEFAULT 0,
    `action_bars`              TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `deleted_account`          INT UNSIGNED NULL,
    `deleted_name`             VARCHAR(12) NULL,
    `deleted_time`             BIGINT NULL,
    `world_phase_mask`         INT DEFAULT 0,
    PRIMARY KEY (`guid`),
    KEY `idx_account` (`account`),
    KEY `idx_online` (`online`),
    KEY `idx_name` (`name`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `characters_guid_delete` (
    `guid` INT NULL,
    UNIQUE KEY `key_guid` (`guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `characters_item_delete` (
    `entry` INT NULL,
    UNIQUE KEY `key_entry` (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `corpse` (
    `guid`        INT UNSIGNED NOT NULL DEFAULT 0,
    `player_guid` INT UNSIGNED NOT NULL DEFAULT 0,
    `position_x`  FLOAT NOT NULL DEFAULT 0,
    `position_y`  FLOAT NOT NULL DEFAULT 0,
    `position_z`  FLOAT NOT NULL DEFAULT 0,
    `orientation` FLOAT NOT NULL DEFAULT 0,
    `map`         INT UNSIGNED NOT NULL DEFAULT 0,
    `time`        BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `corpse_type` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `instance`    INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`),
    KEY `idx_type` (`corpse_type`),
    KEY `idx_instance` (`instance`),
    KEY `idx_player` (`player_guid`),
    KEY `idx_time` (`time`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `creature_respawn` (
    `guid`         INT UNSIGNED NOT NULL DEFAULT 0,
    `respawn_time` BIGINT NOT NULL DEFAULT 0,
    `instance`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `map`          INT UNSIGNED DEFAULT 0,
    PRIMARY KEY (`guid`, `instance`),
    KEY `idx_instance` (`instance`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `game_event_status` (
    `event` SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`event`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gameobject_respawn` (
    `guid`         INT UNSIGNED NOT NULL DEFAULT 0,
    `respawn_time` BIGINT NOT NULL DEFAULT 0,
    `instance`     MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `map`          INT UNSIGNED DEFAULT 0,
    PRIMARY KEY (`guid`, `instance`),
    KEY `idx_instance` (`instance`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gm_subsurveys` (
    `survey_id`    INT UNSIGNED NOT NULL AUTO_INCREMENT,
    `subsurvey_id` INT UNSIGNED NOT NULL DEFAULT 0,
    `rank`         INT UNSIGNED NOT NULL DEFAULT 0,
    `comment`      TEXT NOT NULL,
    PRIMARY KEY (`survey_id`, `subsurvey_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gm_surveys` (
    `survey_id`       INT UNSIGNED NOT NULL AUTO_INCREMENT,
    `guid`            INT UNSIGNED NOT NULL DEFAULT 0,
    `main_survey`     INT UNSIGNED NOT NULL DEFAULT 0,
    `overall_comment` LONGTEXT NOT NULL,
    `create_time`     INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`survey_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `gm_tickets` (
    `ticket_id`          INT UNSIGNED NOT NULL AUTO_INCREMENT,
    `guid`               INT UNSIGNED NOT NULL DEFAULT 0,
    `name`               VARCHAR(12) NOT NULL,
    `message`            TEXT NOT NULL,
    `create_time`        BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `map`                SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `position_x`         FLOAT NOT NULL DEFAULT 0,
    `position_y`         FLOAT NOT NULL DEFAULT 0,
    `position_z`         FLOAT NOT NULL DEFAULT 0,
    `last_modified_time` BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `closed_by`          INT NOT NULL DEFAULT 0,
    `assigned_to`        INT UNSIGNED NOT NULL DEFAULT 0,
    `comment`            TEXT NOT NULL,
    `response`           TEXT NOT NULL,
    `completed`          TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `escalated`          TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `viewed`             TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `have_ticket`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `ticket_type`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `security_needed`    TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`ticket_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `group_instance` (
    `leader_guid` INT UNSIGNED NOT NULL DEFAULT 0,
    `instance`    INT UNSIGNED NOT NULL DEFAULT 0,
    `permanent`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`leader_guid`, `instance`),
    KEY `idx_instance` (`instance`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `group_member` (
    `group_id`    INT UNSIGNED NOT NULL,
    `member_guid` INT UNSIGNED NOT NULL,
    `assistant`   TINYINT UNSIGNED NOT NULL,
    `subgroup`    SMALLINT UNSIGNED NOT NULL,
    PRIMARY KEY (`group_id`, `member_guid`),
    KEY `idx_memberGuid` (`member_guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `groups` (
    `group_id`            INT UNSIGNED NOT NULL,
    `leader_guid`         INT UNSIGNED NOT NULL,
    `main_tank_guid`      INT UNSIGNED NOT NULL,
    `main_assistant_guid` INT UNSIGNED NOT NULL,
    `loot_method`         TINYINT UNSIGNED NOT NULL,
    `loot_threshold`      TINYINT UNSIGNED NOT NULL,
    `looter_guid`         INT UNSIGNED NOT NULL,
    `icon1`               INT UNSIGNED NOT NULL,
    `icon2`               INT UNSIGNED NOT NULL,
    `icon3`               INT UNSIGNED NOT NULL,
    `icon4`               INT UNSIGNED NOT NULL,
    `icon5`               INT UNSIGNED NOT NULL,
    `icon6`               INT UNSIGNED NOT NULL,
    `icon7`               INT UNSIGNED NOT NULL,
    `icon8`               INT UNSIGNED NOT NULL,
    `is_raid`             TINYINT UNSIGNED NOT NULL,
    PRIMARY KEY (`group_id`),
    UNIQUE KEY `key_leaderGuid` (`leader_guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `guild` (
    `guild_id`         INT UNSIGNED NOT NULL DEFAULT 0,
    `name`             VARCHAR(255) NOT NULL DEFAULT '',
    `leader_guid`      INT UNSIGNED NOT NULL DEFAULT 0,
    `emblem_style`     INT NOT NULL DEFAULT 0,
    `emblem_color`     INT NOT NULL DEFAULT 0,
    `border_style`     INT NOT NULL DEFAULT 0,
    `border_color`     INT NOT NULL DEFAULT 0,
    `background_color` INT NOT NULL DEFAULT 0,
    `info`             TEXT NOT NULL,
    `motd`             VARCHAR(255) NOT NULL DEFAULT '',
    `create_date`      BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (`guild_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `guild_eventlog` (
    `guild_id`     INT NOT NULL,
    `log_guid`     INT NOT NULL,
    `event_type`   TINYINT NOT NULL,
    `player_guid1` INT NOT NULL,
    `player_guid2` INT NOT NULL,
    `new_rank`     TINYINT NOT NULL,
    `timestamp`    BIGINT NOT NULL,
    PRIMARY KEY (`guild_id`, `log_guid`),
    KEY `idx_PlayerGuid1` (`player_guid1`),
    KEY `idx_PlayerGuid2` (`player_guid2`),
    KEY `idx_LogGuid` (`log_guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `guild_member` (
    `guild_id`     INT UNSIGNED NOT NULL DEFAULT 0,
    `guid`         INT UNSIGNED NOT NULL DEFAULT 0,
    `rank`         TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `player_note`  VARCHAR(255) NOT NULL DEFAULT '',
    `officer_note` VARCHAR(255) NOT NULL DEFAULT '',
    UNIQUE KEY `key_guid` (`guid`),
    KEY `idx_guildid` (`guild_id`),
    KEY `idx_guildid_rank` (`guild_id`, `rank`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `guild_rank` (
    `guild_id` INT UNSIGNED NOT NULL DEFAULT 0,
    `id`       INT UNSIGNED NOT NULL,
    `name`     VARCHAR(255) NOT NULL DEFAULT '',
    `rights`   INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guild_id`, `id`),
    KEY `idx_rid` (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `instance` (
    `id`         INT UNSIGNED NOT NULL DEFAULT 0,
    `map`        INT UNSIGNED NOT NULL DEFAULT 0,
    `reset_time` BIGINT NOT NULL DEFAULT 0,
    `data`       LONGTEXT NULL,
    PRIMARY KEY (`id`),
    KEY `idx_map` (`map`),
    KEY `idx_resettime` (`reset_time`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `instance_reset` (
    `map`        INT UNSIGNED NOT NULL DEFAULT 0,
    `reset_time` BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (`map`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `item_instance` (
    `guid`               INT UNSIGNED NOT NULL DEFAULT 0,
    `item_id`            MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `owner_guid`         INT UNSIGNED NOT NULL DEFAULT 0,
    `creator_guid`       INT UNSIGNED NOT NULL DEFAULT 0,
    `gift_creator_guid`  INT UNSIGNED NOT NULL DEFAULT 0,
    `count`              INT UNSIGNED NOT NULL DEFAULT 1,
    `duration`           INT NOT NULL DEFAULT 0,
    `charges`            TINYTEXT NULL,
    `flags`              MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `enchantments`       TEXT NOT NULL,
    `random_property_id` SMALLINT NOT NULL DEFAULT 0,
    `durability`         SMALLINT UNSIGNED NOT NULL DEFAULT 0,
    `text`               INT UNSIGNED NOT NULL DEFAULT 0,
    `generated_loot`     TINYINT DEFAULT 0,
    PRIMARY KEY (`guid`),
    KEY `idx_owner_guid` (`owner_guid`),
    KEY `idx_itemEntry` (`item_id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `item_loot` (
    `guid`       INT UNSIGNED NOT NULL DEFAULT 0,
    `owner_guid` INT UNSIGNED NOT NULL DEFAULT 0,
    `item_id`    INT UNSIGNED NOT NULL DEFAULT 0,
    `amount`     INT UNSIGNED NOT NULL DEFAULT 0,
    `property`   INT NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `item_id`),
    KEY `idx_owner_guid` (`owner_guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `item_text` (
    `id`   INT UNSIGNED NOT NULL DEFAULT 0,
    `text` LONGTEXT NULL,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `mail` (
    `id`               INT UNSIGNED NOT NULL AUTO_INCREMENT,
    `message_type`     TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `stationery`       TINYINT NOT NULL DEFAULT 41,
    `mail_template_id` MEDIUMINT UNSIGNED NOT NULL DEFAULT 0,
    `sender_guid`      INT UNSIGNED NOT NULL DEFAULT 0,
    `receiver_guid`    INT UNSIGNED NOT NULL DEFAULT 0,
    `subject`          LONGTEXT NULL,
    `item_text_id`     INT UNSIGNED NOT NULL DEFAULT 0,
    `has_items`        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `expire_time`      BIGINT NOT NULL DEFAULT 0,
    `deliver_time`     BIGINT NOT NULL DEFAULT 0,
    `money`            INT UNSIGNED NOT NULL DEFAULT 0,
    `cod`              INT UNSIGNED NOT NULL DEFAULT 0,
    `checked`          TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`id`),
    KEY `idx_receiver` (`receiver_guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `mail_items` (
    `mail_id`       INT UNSIGNED NOT NULL DEFAULT 0,
    `item_guid`     INT UNSIGNED NOT NULL DEFAULT 0,
    `item_id`       INT UNSIGNED NOT NULL DEFAULT 0,
    `receiver_guid` INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`mail_id`, `item_guid`),
    KEY `idx_receiver` (`receiver_guid`),
    KEY `idx_item_guid` (`item_guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `migrations` (
    `id` VARCHAR(255) NOT NULL,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `pet_aura` (
    `guid`              INT UNSIGNED NOT NULL DEFAULT 0,
    `caster_guid`       BIGINT UNSIGNED NOT NULL DEFAULT 0,
    `item_guid`         INT UNSIGNED NOT NULL DEFAULT 0,
    `spell`             INT UNSIGNED NOT NULL DEFAULT 0,
    `stacks`            INT UNSIGNED NOT NULL DEFAULT 1,
    `charges`           INT UNSIGNED NOT NULL DEFAULT 0,
    `base_points0`      FLOAT NOT NULL DEFAULT 0,
    `base_points1`      FLOAT NOT NULL DEFAULT 0,
    `base_points2`      FLOAT NOT NULL DEFAULT 0,
    `periodic_time0`    INT UNSIGNED NOT NULL DEFAULT 0,
    `periodic_time1`    INT UNSIGNED NOT NULL DEFAULT 0,
    `periodic_time2`    INT UNSIGNED NOT NULL DEFAULT 0,
    `max_duration`      INT NOT NULL DEFAULT 0,
    `duration`          INT NOT NULL DEFAULT 0,
    `effect_index_mask` TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `caster_guid`, `item_guid`, `spell`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `pet_spell` (
    `guid`   INT UNSIGNED NOT NULL DEFAULT 0,
    `spell`  INT UNSIGNED NOT NULL DEFAULT 0,
    `active` INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `spell`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `pet_spell_cooldown` (
    `guid`  INT UNSIGNED NOT NULL DEFAULT 0,
    `spell` INT UNSIGNED NOT NULL DEFAULT 0,
    `time`  BIGINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`guid`, `spell`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `petition` (
    `owner_guid`    INT UNSIGNED NOT NULL,
    `petition_guid` INT UNSIGNED DEFAULT 0,
    `charter_guid`  INT UNSIGNED NULL,
    `name`          VARCHAR(255) NOT NULL DEFAULT '',
    PRIMARY KEY (`owner_guid`),
    UNIQUE KEY `key_ownerguid_petitionguid` (`owner_guid`, `petition_guid`),
    UNIQUE KEY `charterguid` (`charter_guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `petition_sign` (
    `owner_guid`     INT UNSIGNED NOT NULL,
    `petition_guid`  INT UNSIGNED NOT NULL DEFAULT 0,
    `player_guid`    INT UNSIGNED NOT NULL DEFAULT 0,
    `player_account` INT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`petition_guid`, `player_guid`),
    KEY `idx_playerguid` (`player_guid`),
    KEY `idx_ownerguid` (`owner_guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `playerbot` (
    `char_guid` BIGINT UNSIGNED NOT NULL,
    `chance`    INT UNSIGNED NOT NULL DEFAULT 10,
    `comment`   VARCHAR(255) NULL,
    `ai`        VARCHAR(50) NULL,
    PRIMARY KEY (`char_guid`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `saved_variables` (
    `key`                        TINYINT UNSIGNED NOT NULL DEFAULT 0,
    `cleaning_flags`             INT UNSIGNED NOT NULL DEFAULT 0,
    `honor_last_maintenance_day` INT UNSIGNED NOT NULL DEFAULT 0,
    `honor_next_maintenance_day` INT UNSIGNED NOT NULL DEFAULT 0,
    `honor_maintenance_marker`   TINYINT UNSIGNED NOT NULL DEFAULT 0,
    PRIMARY KEY (`key`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `world` (
    `map`  INT UNSIGNED NOT NULL DEFAULT 0,
    `data` LONGTEXT NULL,
    PRIMARY KEY (`map`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS `worldstates` (
    `entry`   INT NULL,
    `value`   INT NULL,
    `comment` VARCHAR(255) NULL,
    UNIQUE KEY `key_entry` (`entry`)
) ENGINE=InnoDB COLLATE=utf8mb4_general_ci;

-- Castellan's own: each running writer's latest commit, which tells it whether a commit whose
-- answer was lost has landed.
CREATE TABLE IF NOT EXISTS `castellan_writer` (
    `id`       BIGINT NOT NULL,
    `sequence` BIGINT NOT NULL,
    PRIMARY KEY (`id`)
) ENGINE=InnoDB;
