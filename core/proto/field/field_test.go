package field

import "testing"

func TestTypes(t *testing.T) {
	for kind, want := range map[Type]struct {
		count int
		mask  uint32
	}{
		TypeItem: {48, 0x03}, TypeContainer: {122, 0x07}, TypeUnit: {188, 0x09}, TypePlayer: {1282, 0x19},
		TypeGameObject: {26, 0x21}, TypeDynamicObject: {16, 0x41}, TypeCorpse: {38, 0x81},
	} {
		if kind.Count() != want.count || kind.Mask() != want.mask {
			t.Errorf("%v: %d fields, mask %#x", kind, kind.Count(), kind.Mask())
		}
	}
}

func TestVisibility(t *testing.T) {
	for _, c := range []struct {
		kind Type
		i    Index
		want Visibility
	}{
		{TypeCorpse, ObjectGUID + 1, Public},
		{TypeUnit, ObjectEnd - 1, 0},
		{TypeContainer, ItemDurability, Owner},
		{TypeContainer, ContainerSlots, Public},
		{TypeUnit, UnitHealth, Dynamic},
		{TypePlayer, UnitResistances + 6, Private | Owner | SpecialInfo},
		{TypePlayer, PlayerQuestLog + 19*QuestLogStride, Party},
		{TypePlayer, PlayerQuestLog + 19*QuestLogStride + 2, Private},
		{TypePlayer, PlayerInventorySlots - 1, Public},
		{TypePlayer, PlayerCoinage, Private},
		{TypeUnit, PlayerFlags, 0},
	} {
		if got := c.kind.Visibility(c.i); got != c.want {
			t.Errorf("field %d of a %v: %06b, want %06b", c.i, c.kind, got, c.want)
		}
	}
}

func TestMasksAgreeWithVisibility(t *testing.T) {
	for kind := range typeCount {
		for _, viewer := range []Visibility{Everyone, Everyone | Party, Everyone | Owner, Everyone | Private} {
			mask := kind.Visible(viewer)
			for i := range Index(32 * kind.MaskWords()) {
				if shown := mask[i/32]>>(i%32)&1 == 1; shown != (kind.Visibility(i)&viewer != 0) {
					t.Fatalf("field %d of a %v, viewer %06b: shown is %t", i, kind, viewer, shown)
				}
			}
		}
	}
}
