/*
 Navicat Premium Data Transfer

 Source Server Type    : MySQL
 Source Schema         : realmd
*/

SET NAMES utf8mb4;
SET FOREIGN_KEY_CHECKS = 0;

DROP TABLE IF EXISTS `account`;
CREATE TABLE `account`  (
  `id` int(11) UNSIGNED NOT NULL AUTO_INCREMENT,
  `username` varchar(32) CHARACTER SET utf8 COLLATE utf8_general_ci NOT NULL,
  `v` longtext CHARACTER SET utf8 COLLATE utf8_general_ci NULL,
  `s` blob NULL,
  `last_login` timestamp(0) NOT NULL DEFAULT CURRENT_TIMESTAMP(0),
  `credit` float NOT NULL DEFAULT 0,
  PRIMARY KEY (`id`) USING BTREE,
  UNIQUE INDEX `idx_username`(`username` ASC) USING BTREE
) ENGINE = InnoDB AUTO_INCREMENT = 9 CHARACTER SET = utf8 COLLATE = utf8_general_ci ROW_FORMAT = Dynamic;

BEGIN;
INSERT INTO `account` VALUES ('0', 'O\'NEIL', 0x613B5C0A2D2D20C3A9, 0x0041, '0000-00-00 00:00:00', '-1.5');
INSERT INTO `account` VALUES ('2', 'BOB', null, '', '2024-10-16 09:13:45', '2000');
COMMIT;

DROP TABLE IF EXISTS `realmlist`;
CREATE TABLE `realmlist`  (
  `id` int(11) UNSIGNED NOT NULL,
  `address` varchar(32) NOT NULL
) ENGINE = MyISAM;

SET FOREIGN_KEY_CHECKS = 1;
