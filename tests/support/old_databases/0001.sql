-- A database at revision 0001: a named win, a loss on a given board, and a paused game.
-- Its player's cookie is the letter a, 64 times.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
  version_num VARCHAR(32) NOT NULL,
  CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE batches (
  game_id VARCHAR(64) NOT NULL,
  id VARCHAR(64) NOT NULL,
  first_move INTEGER NOT NULL,
  clock_ms BIGINT NOT NULL,
  moves TEXT NOT NULL,
  CONSTRAINT pk_batches PRIMARY KEY (game_id, id),
  CONSTRAINT fk_batches_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "batches" VALUES('88eda35d8c1e426582d3866b','paused',1,0,'reveal:0,0');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','30d07f14c73dfc33',17,12500,'reveal:1,7');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','418fa2d3df528953',16,12500,'reveal:2,6');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','44be502038817bb6',9,12500,'reveal:1,2');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','470df70f01fa55a7',20,12500,'reveal:2,8');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','4e2fe895343736f0',6,12500,'reveal:7,1');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','5c2645cfae9c6590',8,12500,'reveal:0,2');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','748ea0f24ab62a76',14,12500,'reveal:0,6');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','7601d10b3ab2995d',19,12500,'reveal:1,8');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','8109d632b1212241',15,12500,'reveal:1,6');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','9360c2585ffbf2cf',2,12500,'reveal:0,0');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','93cfae2b49dbbaf1',7,12500,'reveal:8,1');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','9e2b38747670e941',10,12500,'reveal:8,2');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','9f835f9ff826a573',18,12500,'reveal:0,8');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','bb2403399f39e1c2',5,12500,'reveal:0,1');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','be357b3775854178',13,12500,'reveal:2,5');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','be44a2e1102b72d7',12,12500,'reveal:0,5');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','cb605834f56fdc81',3,12500,'reveal:1,0');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','dd20019d459dcccb',11,12500,'reveal:0,3');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','e0d75d6db1ed92e8',4,12500,'reveal:8,0');
INSERT INTO "batches" VALUES('88f7c864458f899d11f3b254','won',1,0,'reveal:4,4');
INSERT INTO "batches" VALUES('eb9a84db38aeea33896c9108','89bc5aeb77805f79',3,2000,'reveal:0,0');
INSERT INTO "batches" VALUES('eb9a84db38aeea33896c9108','lost',1,0,'reveal:1,0 flag:1,1');
CREATE TABLE games (
  id VARCHAR(64) NOT NULL,
  player_id VARCHAR(64) NOT NULL,
  created_at BIGINT NOT NULL,
  level VARCHAR(64) NOT NULL,
  variant VARCHAR(64) NOT NULL,
  no_guess BOOLEAN NOT NULL,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  positive_mines INTEGER NOT NULL,
  negative_mines INTEGER NOT NULL,
  start INTEGER,
  unranked VARCHAR(16),
  state VARCHAR(16) NOT NULL,
  moves INTEGER NOT NULL,
  clock_ms BIGINT NOT NULL,
  updated_at BIGINT NOT NULL,
  bbbv INTEGER,
  bbbv_cleared INTEGER,
  layout TEXT,
  cells TEXT NOT NULL,
  CONSTRAINT pk_games PRIMARY KEY (id),
  CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('88f7c864458f899d11f3b254','ffe054fe7ae0cb6dc65c3af9b61d5209',1936526400001,'beginner','classic',0,9,9,10,0,NULL,NULL,'won',20,12500,1936526412501,18,18,'.......*..*..............*............*.......*.............*..*.*.........**....','111...1?11?1...222111...1?1.111..11112?1.....1?21.111.2321.1?1.?2?32211.122??1...');
INSERT INTO "games" VALUES('eb9a84db38aeea33896c9108','ffe054fe7ae0cb6dc65c3af9b61d5209',1936526412502,'custom','classic',0,5,3,3,0,NULL,'given','lost',3,2000,1936526414502,3,1,'*.*...........*','#2????+????????');
INSERT INTO "games" VALUES('88eda35d8c1e426582d3866b','ffe054fe7ae0cb6dc65c3af9b61d5209',1936526414503,'beginner','classic',0,9,9,10,0,NULL,'paused','paused',1,3000,1936526417503,NULL,NULL,'.......*.........*...........*.....*.....*.................*..***...............*','......1??......12?.111...2?.1?11111?.1111????....2????221.1??????1.1112???1....1?');
CREATE TABLE players (
  id VARCHAR(64) NOT NULL,
  name TEXT,
  CONSTRAINT pk_players PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('ffe054fe7ae0cb6dc65c3af9b61d5209','Åse');
CREATE TABLE scores (
  id INTEGER NOT NULL,
  game_id VARCHAR(64) NOT NULL,
  player_id VARCHAR(64) NOT NULL,
  name TEXT,
  ranking VARCHAR(64) NOT NULL,
  ms BIGINT NOT NULL,
  bbbv INTEGER NOT NULL,
  won_at BIGINT NOT NULL,
  CONSTRAINT pk_scores PRIMARY KEY (id),
  CONSTRAINT fk_scores_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE,
  CONSTRAINT fk_scores_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE,
  CONSTRAINT uq_scores_game_id UNIQUE (game_id)
);
INSERT INTO "scores" VALUES(1,'88f7c864458f899d11f3b254','ffe054fe7ae0cb6dc65c3af9b61d5209','Åse','beginner/classic/random',12500,18,1936526412501);
CREATE TABLE standings (
  player_id VARCHAR(64) NOT NULL,
  ranking VARCHAR(64) NOT NULL,
  period VARCHAR(64) NOT NULL,
  name_key TEXT NOT NULL,
  ms BIGINT NOT NULL,
  score_id INTEGER NOT NULL,
  CONSTRAINT pk_standings PRIMARY KEY (player_id, ranking, period, name_key),
  CONSTRAINT fk_standings_score_id FOREIGN KEY(score_id) REFERENCES scores (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "standings" VALUES('ffe054fe7ae0cb6dc65c3af9b61d5209','beginner/classic/random','2031-05','åse',12500,1);
INSERT INTO "standings" VALUES('ffe054fe7ae0cb6dc65c3af9b61d5209','beginner/classic/random','2031-05-14','åse',12500,1);
INSERT INTO "standings" VALUES('ffe054fe7ae0cb6dc65c3af9b61d5209','beginner/classic/random','2031-W20','åse',12500,1);
INSERT INTO "standings" VALUES('ffe054fe7ae0cb6dc65c3af9b61d5209','beginner/classic/random','all','åse',12500,1);
CREATE INDEX ix_games_of_player ON games (player_id, created_at);
CREATE INDEX ix_scores_of_player ON scores (player_id, ranking);
CREATE INDEX ix_standings_in_order ON standings (ranking, period, ms, score_id);
CREATE INDEX ix_standings_score_id ON standings (score_id);
COMMIT;
