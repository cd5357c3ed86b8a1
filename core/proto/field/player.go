package field

// Fields of players.
const (
	PlayerDuelArbiter               Index = 188 // a GUID
	PlayerFlags                     Index = 190
	PlayerGuildID                   Index = 191
	PlayerGuildRank                 Index = 192
	PlayerBytes                     Index = 193 // skin, face, hair style, hair colour
	PlayerBytes2                    Index = 194 // facial hair, unused, bank bag slots, rest state
	PlayerBytes3                    Index = 195 // the first holds the gender
	PlayerDuelTeam                  Index = 196
	PlayerGuildTimestamp            Index = 197
	PlayerQuestLog                  Index = 198 // 20 entries of QuestLogStride
	PlayerVisibleItems              Index = 258 // 19 entries of VisibleItemStride
	PlayerInventorySlots            Index = 486 // 23 GUIDs: equipment, then bags
	PlayerPackSlots                 Index = 532 // 16 GUIDs
	PlayerBankSlots                 Index = 564 // 24 GUIDs
	PlayerBankBagSlots              Index = 612 // 6 GUIDs
	PlayerBuybackSlots              Index = 624 // 12 GUIDs
	PlayerKeyringSlots              Index = 648 // 32 GUIDs
	PlayerFarsight                  Index = 712 // a GUID
	PlayerComboTarget               Index = 714 // a GUID
	PlayerXP                        Index = 716
	PlayerNextLevelXP               Index = 717
	PlayerSkills                    Index = 718 // 128 entries of SkillStride
	PlayerTalentPoints              Index = 1102
	PlayerProfessionPoints          Index = 1103
	PlayerTrackCreatures            Index = 1104
	PlayerTrackResources            Index = 1105
	PlayerBlockPercentage           Index = 1106 // a float
	PlayerDodgePercentage           Index = 1107 // a float
	PlayerParryPercentage           Index = 1108 // a float
	PlayerCritPercentage            Index = 1109 // a float
	PlayerRangedCritPercentage      Index = 1110 // a float
	PlayerExploredZones             Index = 1111 // 64 words of bits
	PlayerRestStateExperience       Index = 1175
	PlayerCoinage                   Index = 1176
	PlayerPositiveStats             Index = 1177 // 5 words
	PlayerNegativeStats             Index = 1182 // 5 words
	PlayerPositiveResistances       Index = 1187 // 7 words
	PlayerNegativeResistances       Index = 1194 // 7 words
	PlayerModDamageDonePositive     Index = 1201 // 7 words
	PlayerModDamageDoneNegative     Index = 1208 // 7 words
	PlayerModDamageDonePercent      Index = 1215 // 7 floats
	PlayerFieldBytes                Index = 1222 // flags, combo points, action bar toggles, highest honour rank
	PlayerAmmoID                    Index = 1223
	PlayerSelfResurrectSpell        Index = 1224
	PlayerPvPMedals                 Index = 1225
	PlayerBuybackPrices             Index = 1226 // 12 words
	PlayerBuybackTimestamps         Index = 1238 // 12 words
	PlayerSessionKills              Index = 1250 // two halves
	PlayerYesterdayKills            Index = 1251 // two halves
	PlayerLastWeekKills             Index = 1252 // two halves
	PlayerThisWeekKills             Index = 1253 // two halves
	PlayerThisWeekContribution      Index = 1254
	PlayerLifetimeHonorableKills    Index = 1255
	PlayerLifetimeDishonorableKills Index = 1256
	PlayerYesterdayContribution     Index = 1257
	PlayerLastWeekContribution      Index = 1258
	PlayerLastWeekRank              Index = 1259
	PlayerFieldBytes2               Index = 1260
	PlayerWatchedFactionIndex       Index = 1261
	PlayerCombatRatings             Index = 1262 // 20 words
	PlayerEnd                       Index = 1282
)

// The shape of a player's repeated entries, in words.
const (
	QuestLogStride    = 3 // quest id, counters and state, timer
	SkillStride       = 3 // id and step, value and maximum, temporary and permanent bonus
	VisibleItemStride = 12

	VisibleItemCreator    = 0 // a GUID
	VisibleItemEntry      = 2 // followed by 7 enchantments
	VisibleItemProperties = 10
)
