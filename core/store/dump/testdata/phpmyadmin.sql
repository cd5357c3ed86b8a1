-- phpMyAdmin SQL Dump
-- version 5.2.1

SET SQL_MODE = "NO_AUTO_VALUE_ON_ZERO";
START TRANSACTION;
SET time_zone = "+00:00";

/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
/*!40101 SET NAMES utf8mb4 */;

DELIMITER $$
CREATE DEFINER=`root`@`localhost` PROCEDURE `wipe` ()   BEGIN
DELETE FROM account;
END$$
DELIMITER ;

CREATE TABLE `account` (
  `id` int(11) UNSIGNED NOT NULL,
  `username` varchar(32) NOT NULL,
  `v` longtext DEFAULT NULL,
  `s` blob DEFAULT NULL,
  `last_login` timestamp NOT NULL DEFAULT current_timestamp(),
  `credit` float NOT NULL DEFAULT 0
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb3;

INSERT INTO `account` (`id`, `username`, `v`, `s`, `last_login`, `credit`) VALUES
(0, 'O''NEIL', 'a;\\\n-- é', 0x0041, '0000-00-00 00:00:00', -1.5),
(2, 'BOB', NULL, '', '2024-10-16 09:13:45', 2000);

CREATE TABLE `realmlist` (
  `id` int(11) UNSIGNED NOT NULL,
  `address` varchar(32) NOT NULL
) ENGINE=MyISAM;

ALTER TABLE `account`
  ADD PRIMARY KEY (`id`),
  ADD UNIQUE KEY `idx_username` (`username`);

ALTER TABLE `account`
  MODIFY `id` int(11) UNSIGNED NOT NULL AUTO_INCREMENT COMMENT 'Identifier', AUTO_INCREMENT=9;

ALTER TABLE `realmlist`
  ADD CONSTRAINT `owner` FOREIGN KEY (`id`) REFERENCES `account` (`id`) ON DELETE CASCADE;
COMMIT;

/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
