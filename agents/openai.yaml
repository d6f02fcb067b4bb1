interface:
  display_name: "Web to Skill"
  short_description: "Turn a documentation site into a searchable skill"
  default_prompt: "Use $web-to-skill to build a skill from this documentation site."
