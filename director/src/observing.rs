//! Learning from what the players of a live drama do.

use callboard_model::{EntityId, PlayerCommand, PlayerTraits, Property, Seconds, StyleId, Table, Ticks, Vector};

use crate::player::model::PlayerModel;
use crate::player::record::PlayRecord;
use crate::stage::Stage;
use crate::ways::progress::{self, Fit};

/// How a player has shown what they mean to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    ByCommand,
    ByWalking,
}

impl Stage {
    /// From now on, has a model that starts from these suppositions watch each player.
    pub fn add_observers(&mut self, traits: PlayerTraits, priors: &Table<StyleId, f64>) {
        let observer = |&who| PlayerModel::supposing(&self.story, who, traits, priors).keeping_a_record();
        self.observers.extend(self.story.players.iter().map(observer));
    }

    /// What each call of [`add_observers`](Self::add_observers) has come to, over all the players.
    pub fn play_records(&self) -> Vec<PlayRecord> {
        let total = |observers: &[PlayerModel]| observers.iter().filter_map(|it| it.record(&self.state)).sum();
        self.observers.chunks(self.story.players.len().max(1)).map(total).collect()
    }

    /// Called once a load, an undo or a restart has taken the drama to another moment.
    pub(crate) fn bring_observers_from(&mut self, left_at: Ticks) {
        for (observer, player) in self.observers.iter_mut().zip(self.players.iter().cycle()) {
            observer.jump(left_at, self.state.now, player);
        }
    }

    /// Called before a host puts an entity somewhere. A player who walks by themselves gives no commands, so each room
    /// that they enter is taken for a command to go there, and their walking is no part of a pause.
    pub fn note_tracking(&mut self, entity: EntityId, position: Vector) {
        let (story, scene) = (&self.story, self.workspace.scene(&self.story, &self.state));
        let is_free = |&who: &_| story.is_player(who) && (scene.is_hosted(who) || !scene.state.minds[who].is_busy());
        let Some(who) = story.as_character(entity).filter(is_free) else { return };
        let place = scene.place(entity);
        let Some((from, to)) = place.cell.zip(story.map.cell_at(position)) else { return };
        let metres = story.map.centre(from).distance(story.map.centre(to));
        let walk = Seconds(metres / scene.number(entity, Property::SPEED).max(1.0)).ticks();
        for model in self.players.iter_mut().chain(&mut self.observers).filter(|model| model.who == who) {
            model.note_walking(walk, scene.state.now);
        }
        let entered = story.map.cells[to].room.filter(|&room| place.room != Some(room));
        if let Some(command) = entered.and_then(|room| PlayerCommand::going(story, who, story.room_entity(room))) {
            self.learn_from(&command, Shown::ByWalking);
        }
    }

    /// Notes what a command says of its player, and of how they are getting on.
    pub(crate) fn learn_from(&mut self, command: &PlayerCommand, shown: Shown) {
        let (who, now) = (command.player, self.state.now);
        let scene = self.workspace.scene(&self.story, &self.state);
        let Some(player) = self.players.iter_mut().find(|player| player.who == who) else { return };
        let fits = progress::fits(scene, command);
        let fit = fits.iter().map(|&(_, fit)| fit).max();
        // One who walks shows only the next room, so to take the right door is as much as they can do.
        let credited = if shown == Shown::ByWalking { fit.map(|_| Fit::Arrival) } else { fit };
        let is_prompted = player.observe(scene, command, credited);
        for observer in self.observers.iter_mut().filter(|observer| observer.who == who) {
            observer.observe(scene, command, credited);
        }
        let headway = &mut self.state.headway[who];
        headway.competence = player.competence.share() as f32;
        headway.bafflement = 1.0 - player.insight.share() as f32;
        if fit >= Some(Fit::Arrival) {
            headway.pause = player.pace(headway.pause, headway.seconds_since_last(now));
        }
        // A wanderer comes nearer to some deed with every other walk, and would never be helped if that were progress.
        let is_luck = fit == Some(Fit::Nearer) && !headway.may_know_the_way(now);
        if (fit.is_some() && !is_luck) || is_prompted {
            // One who was led is soon given the next hint, which must wait for one who still has rooms to cross.
            let has_far_to_go = shown == Shown::ByWalking && fit == Some(Fit::Nearer);
            progress::note_begun(&mut self.state, who, is_prompted && !has_far_to_go);
        } else if self.story.language.verbs[command.verb].takes_time(&self.story) {
            (headway.is_under_way, headway.strayed) = (false, Some(now));
        }
        for &(point, _) in fits.iter().filter(|&&(_, its_fit)| Some(its_fit) == fit) {
            self.state.points[point].approached = Some(now);
            if fit == Some(Fit::Deed) {
                self.ways.doubt(point);
            }
        }
        if let Some(&(point, _)) = fits.iter().find(|&&(_, its_fit)| its_fit == Fit::Deed) {
            progress::strike_out(&mut self.state, point, command, &self.story);
        }
        self.ways.note_command(&self.story, *command, now);
    }
}
