package ticket

import (
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// TakeSurvey stores a player's verdict on the staff's help: one for each of its tickets that they have answered or closed.
func (s *Service) TakeSurvey(ctx context.Context, h *world.Handle, req *packet.Survey) error {
	unfit := func(text string) bool { return len(text) > longestMessage || !utf8.ValidString(text) }
	if unfit(req.Comment) || slices.ContainsFunc(req.Answers[:], func(a packet.SurveyAnswer) bool { return unfit(a.Comment) }) {
		h.Inform(fmt.Sprintf("A survey's comments may have at most %d bytes of text each.", longestMessage))
		return nil
	}
	// A connection sends one packet at a time, so no other survey of this character's can come in between.
	due, err := store.Get[int](ctx, s.config.DB, `SELECT
		(SELECT COUNT(*) FROM gm_tickets WHERE guid = ? AND (completed <> 0 OR closed_by NOT IN (0, guid))) -
		(SELECT COUNT(*) FROM gm_surveys WHERE guid = ?)`, h.ID, h.ID)
	if err == nil && due <= 0 {
		h.Inform("A survey can be sent once for each ticket that a Game Master has dealt with.")
	} else if err == nil {
		err = s.config.DB.Write(ctx, func(tx *store.Tx) error { return s.storeSurvey(ctx, tx, h.ID, req) })
	}
	if err != nil {
		return save.Excuse(h, err)
	}
	return nil
}

func (s *Service) storeSurvey(ctx context.Context, tx *store.Tx, character uint32, req *packet.Survey) error {
	result, err := tx.Exec(ctx, `INSERT INTO gm_surveys (guid, main_survey, overall_comment, create_time) VALUES (?, ?, ?, ?)`,
		character, req.Kind, req.Comment, s.config.Clock.Now().Unix())
	if err != nil {
		return err
	}
	id, err := result.LastInsertId()
	for _, a := range req.Answers {
		if err == nil && a.Question != 0 {
			err = tx.Upsert(ctx, "gm_subsurveys", []string{"survey_id", "subsurvey_id"}, []string{"rank", "comment"}, id, a.Question, a.Rating, a.Comment)
		}
	}
	return err
}
