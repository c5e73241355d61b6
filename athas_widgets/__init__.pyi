from .campaign.campaign import Campaign as Campaign
from .rules.errors import AthasError as AthasError
