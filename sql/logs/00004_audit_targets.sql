-- A target's entries are filtered by account and command within the index, which spares a visit to each row.

CREATE INDEX `audit_by_target_and_more` ON `admin_audit` (`target`, `interface`, `outcome`, `id`, `account`, `command`);
DROP INDEX `audit_by_target` ON `admin_audit`;
