package packet

import (
	"math"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/srp"
)

// expected builds, from a vector's fields, the packet of like's type and opcode.
func expected(like Packet, v values) Packet {
	for _, build := range []func(Packet, values) Packet{expectedOutside, expectedInWorld, expectedQuery, expectedMovement} {
		if p := build(like, v); p != nil {
			return p
		}
	}
	return nil
}

func expectedOutside(like Packet, v values) Packet {
	switch like.(type) {
	case *AuthChallenge:
		return &AuthChallenge{Seed: v.u32("server_seed")}
	case *AuthSession:
		return &AuthSession{
			Build: v.u32("build"), ServerID: v.u32("server_id"), Account: v.text("username"), ClientSeed: v.u32("client_seed"),
			Proof: srp.Proof(numbers[uint8](v, "client_proof")),
			Addons: parts(v, "addon_info", func(v values) Addon {
				return Addon{Name: v.text("addon_name"), Flags: v.u8("addon_has_signature"), KeyCRC: v.u32("addon_crc")}
			}),
		}
	case *AuthResponse:
		return &AuthResponse{
			Result: v.result(), Brief: v.result() == AuthWaitQueue, BillingTime: v.u32("billing_time"), QueuePosition: v.u32("queue_position"),
		}
	case *Ping:
		return &Ping{Sequence: v.u32("sequence_id"), Latency: v.u32("round_time_in_ms")}
	case *Pong:
		return &Pong{Sequence: v.u32("sequence_id")}
	case *CharCreate:
		return &CharCreate{Name: v.text("name"), Race: v.u8("race"), Class: v.u8("class"), Gender: v.u8("gender"), Appearance: Appearance{
			Skin: v.u8("skin_color"), Face: v.u8("face"), HairStyle: v.u8("hair_style"), HairColor: v.u8("hair_color"), FacialHair: v.u8("facial_hair"),
		}}
	case *CharCreateResult:
		return &CharCreateResult{v.result()}
	case *CharDelete:
		return &CharDelete{v.guid("guid")}
	case *CharDeleteResult:
		return &CharDeleteResult{v.result()}
	case *CharRename:
		return &CharRename{v.guid("character"), v.text("new_name")}
	case *CharRenameResult:
		return &CharRenameResult{v.result(), v.guid("character"), v.text("new_name")}
	case *PlayerLogin:
		return &PlayerLogin{v.guid("guid")}
	case *CharLoginFailed:
		return &CharLoginFailed{v.result()}
	}
	return nil
}

func expectedInWorld(like Packet, v values) Packet {
	switch like.(type) {
	case *LoginVerifyWorld:
		return &LoginVerifyWorld{v.u32("map"), v.position("")}
	case *TutorialFlags:
		return &TutorialFlags{[8]uint32(numbers[uint32](v, "tutorial_data"))}
	case *LoginSetTimeSpeed:
		return &LoginSetTimeSpeed{GameTime(v.u32("datetime")), RealTimeSpeed}
	case *LogoutResponse:
		return &LogoutResponse{LogoutResult(v.u32("result")), v.u8("speed") == 1}
	case *RequestAccountData:
		return &RequestAccountData{AccountDataType(v.u32("data_type"))}
	case *UpdateAccountData:
		return &UpdateAccountData{AccountDataType(v.u32("data_type")), numbers[uint8](v, "compressed_data")}
	case *InitialSpells:
		return &InitialSpells{Spells: parts(v, "initial_spells", func(v values) KnownSpell { return KnownSpell{v.u32("spell_id")} })}
	case *IgnoreList:
		return &IgnoreList{numbers[GUID](v, "ignored")}
	case *SendChat:
		return &SendChat{Type: ChatType(v.u32("chat_type")), Language: Language(v.u32("language")), Text: v.text("message")}
	case *Chat:
		return &Chat{Type: ChatType(v.u32("chat_type")), Sender: v.guid("chat_credit"), Text: v.text("message")}
	case *SendTextEmote:
		return &SendTextEmote{TextEmote: v.u32("text_emote"), Variant: v.u32("emote"), Target: v.guid("target")}
	case *SetSelection:
		return &SetSelection{v.guid("target")}
	case *SetSheathed:
		return &SetSheathed{SheathState(v.u8("sheathed"))}
	case *StandStateChange:
		return &StandStateChange{StandState(v.u8("animation_state"))}
	case *ZoneUpdate:
		return &ZoneUpdate{v.u32("area")}
	case *AttackStopped:
		return &AttackStopped{Attacker: v.guid("player"), Victim: v.guid("enemy")}
	case *DestroyObject:
		return &DestroyObject{v.guid("guid")}
	case *UpdateObject:
		return &UpdateObject{HasTransport: v.u8("has_transport") == 1, Blocks: parts(v, "objects", expectedBlock)}
	}
	return nil
}

func expectedBlock(v values) Block {
	m := v.part("movement2")
	b := Block{Type: BlockType(v.u8("update_type")), GUID: v.guid("guid3"), ObjectType: field.Type(v.u8("object_type"))}
	b.Movement = Movement{Flags: UpdateFlags(m.u8("update_flag")), PathProgress: m.u32("transport_progress_in_ms"), Speeds: Speeds{
		SpeedWalk: m.f32("walking_speed"), SpeedRun: m.f32("running_speed"), SpeedRunBack: m.f32("backwards_running_speed"),
		SpeedTurn: m.f32("turn_rate"),
	}}
	if b.Movement.Flags&UpdateLiving != 0 {
		b.Movement.Info.Position = m.position("living_")
	} else {
		b.Movement.Info.Position = m.position("")
	}
	fields := v.part("mask2")
	for name, i := range map[string]field.Index{
		"OBJECT_GUID": field.ObjectGUID, "OBJECT_ENTRY": field.ObjectEntry,
		"UNIT_HEALTH": field.UnitHealth, "UNIT_MAXHEALTH": field.UnitMaxHealth, "UNIT_LEVEL": field.UnitLevel,
		"UNIT_FACTIONTEMPLATE": field.UnitFactionTemplate, "UNIT_BYTES_0": field.UnitBytes0,
		"UNIT_DISPLAYID": field.UnitDisplayID, "UNIT_NATIVEDISPLAYID": field.UnitNativeDisplayID,
		"GAMEOBJECT_DISPLAYID": field.GameObjectDisplayID, "GAMEOBJECT_FLAGS": field.GameObjectFlags,
		"GAMEOBJECT_STATE": field.GameObjectState, "GAMEOBJECT_TYPE_ID": field.GameObjectTypeID,
		"GAMEOBJECT_ANIMPROGRESS": field.GameObjectAnimProgress,
	} {
		if fields[name] != nil {
			b.Values.Set(i, fields.u32(name))
		}
	}
	b.Values.Set(field.ObjectType, b.ObjectType.Mask())
	b.Values.Set(field.ObjectGUID+1, uint32(fields.guid("OBJECT_GUID")>>32))
	if fields["OBJECT_SCALE_X"] != nil {
		b.Values.Set(field.ObjectScale, math.Float32bits(fields.f32("OBJECT_SCALE_X")))
	}
	return b
}

func expectedQuery(like Packet, v values) Packet {
	switch like.(type) {
	case *TimeResponse:
		return &TimeResponse{v.u32("time")}
	case *NameResponse:
		return &NameResponse{
			GUID: v.guid("guid"), Name: v.text("character_name"), Realm: v.text("realm_name"),
			Race: v.u8("race"), Gender: v.u8("gender"), Class: v.u8("class"),
		}
	case *PetNameQuery:
		return &PetNameQuery{v.u32("pet_number"), v.guid("guid")}
	case *PetNameResponse:
		return &PetNameResponse{Number: v.u32("pet_number"), Name: v.text("name"), Timestamp: v.u32("pet_name_timestamp")}
	case *CreatureResponse:
		return &CreatureResponse{Entry: v.u32("creature_entry"), Name: v.text("name1")}
	case *ItemResponse:
		const strength, agility = 4, 3
		return &ItemResponse{Entry: v.u32("item"), Class: 2, Subclass: 5, Name: v.text("name1"), Item: ItemDetails{
			DisplayID: v.u32("display_id"), Quality: 3, BuyPrice: v.u32("buy_price"), SellPrice: v.u32("sell_price"),
			InventoryType: 17, AllowableClass: 0x5DF, AllowableRace: 0x1FF,
			ItemLevel: v.u32("item_level"), RequiredLevel: v.u32("required_level"), Stackable: v.u32("stackable"),
			Stats:   [10]ItemStat{{}, {Type: 1}, {strength, 11}, {agility, 4}, {Type: 7}, {Type: 5}, {Type: 6}},
			Damages: [5]ItemDamage{{Min: 55, Max: 83}}, Delay: v.u32("delay"), Bonding: 1,
			Material: int32(v.u32("material")), Sheath: 1, MaxDurability: v.u32("max_durability"),
		}}
	}
	return nil
}

func expectedMovement(like Packet, v values) Packet {
	switch like.(type) {
	case *Move:
		return &Move{like.Opcode(), v.moveInfo()}
	case *MoveRelay:
		return &MoveRelay{like.Opcode(), v.guid("guid"), v.moveInfo()}
	case *SetActiveMover:
		return &SetActiveMover{v.guid("guid")}
	case *MoveTimeSkipped:
		return &MoveTimeSkipped{v.guid("guid"), v.u32("lag")}
	case *Teleport:
		return &Teleport{v.guid("guid"), v.u32("movement_counter"), v.moveInfo()}
	case *TransferPending:
		return &TransferPending{Map: v.u32("map")}
	case *NewWorld:
		return &NewWorld{v.u32("map"), v.position("")}
	case *ForceSpeed:
		return &ForceSpeed{SpeedRun, v.guid("guid"), v.u32("move_event"), v.f32("speed")}
	case *ForceSpeedAck:
		return &ForceSpeedAck{SpeedRun, v.guid("guid"), v.u32("counter"), v.moveInfo(), v.f32("new_speed")}
	case *SplineSpeed:
		return &SplineSpeed{SpeedRun, v.guid("guid"), v.f32("speed")}
	case *CompressedMoves:
		return &CompressedMoves{parts(v, "moves", func(v values) Frame {
			m := v.part("monster_move")
			path := parts(m, "splines", values.point)
			move := &MonsterMove{
				Mover: v.guid("guid"), Start: m.part("spline_point").point(), ID: m.u32("spline_id"),
				Flags: SplineFlags(m.u32("spline_flags")), Duration: m.u32("duration"), Points: path[:1],
			}
			if len(path) > 1 { // the vector rounds its offsets down to yards
				move.Offsets = []Offset{NewOffset(Vec3{0, 3.5, 0}, Vec3{}), NewOffset(Vec3{0, 1.5, 0}, Vec3{})}
			}
			return Encode(move)
		})}
	}
	return nil
}
