"""Plays the learned bot, as red, against three random agents. Needs the extra `pettingzoo`."""

from sorry_rules.bots import make_bot
from sorry_rules.rl.pettingzoo import env

table, bot = env(players=4, rules="family", render_mode="ansi"), make_bot("learned")
table.reset(seed=1)

for agent in table.agent_iter():
    observation, reward, terminated, truncated, _ = table.last()
    if terminated or truncated:
        print(f"{agent}: {reward:+.2f}")
        action = None
    elif agent == "red":
        action = table.action_of(bot.choose(table.view(agent)))
    else:
        action = table.action_space(agent).sample(observation["action_mask"])
    table.step(action)

print(table.render())
